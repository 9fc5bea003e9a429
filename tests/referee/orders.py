"""The manual's rules for which orders an agent has. Each order is a `Duty`."""

from dataclasses import dataclass

from .game import Foul

#: In seconds: an order that was being repeated is still so after a gap this long.
_LAPSE = 1.0
#: In pixels: being put no farther than this is not being moved.
_MOVED = 1.5


@dataclass
class _Given:
    key: object
    frame: int
    time: float
    is_repeated: bool


class Orders:
    def __init__(self):
        #: The order in force, and then those that wait.
        self.duties = []
        #: The latest call, by whether it interrupts and whether it queues.
        self._given = {}
        #: An order that has ended and was given again. The agent may step up to its goal, but reports no more.
        self._silent = None
        #: One that was given once more just after it ended. It starts anew, unless the next frame gives it too.
        self._answer = None

    @property
    def present(self):
        return self.duties[0] if self.duties else None

    def give(self, duty, agent, frame, now, queue=False, interrupt=False):
        duty.is_interruption = interrupt
        if queue and self.duties and self.duties[-1].has_an_end:
            self.duties += [duty] * (self.duties[-1].key != duty.key)
            return
        last = self._given.get((interrupt, queue))
        is_again = bool(last) and last.key == duty.key
        is_again = is_again and (frame - last.frame <= 1 or (last.is_repeated and now - last.time <= _LAPSE))
        others = [each for each in self.duties if not each.is_interruption]
        twin = next(iter(self.duties if interrupt else others), None)
        twin = twin if twin and twin.key == duty.key and twin.is_interruption == interrupt else None
        self._given[interrupt, queue] = _Given(
            duty.key, frame, now, is_again and (last.is_repeated or frame > last.frame)
        )
        if not (is_again and frame == last.frame):
            self._answer = (frame, duty) if is_again and not (twin or last.is_repeated) else None
        if is_again and (twin or not duty.may_be_due_again):
            self._silent = self._silent if twin else duty
        elif twin or not (is_again or interrupt) or duty.begins(agent, is_again):
            self.duties, self._silent = [twin or duty, *(others if interrupt else ())], None
            self._answer = None
            if not (interrupt or twin or is_again):
                self._given = {(False, queue): self._given[False, queue]}

    def begin_frame(self, frame):
        if self._answer and frame > self._answer[0]:
            duty, self._answer = self._answer[1], None
            if not duty.is_interruption:
                self.duties, self._given = [duty], {}

    def end(self):
        del self.duties[0]

    def stop(self):
        self.duties, self._given, self._silent, self._answer = [], {}, None, None

    def note_put(self, distance):
        """One that the game has moved takes its last order as a new one."""
        if not self.duties and distance > _MOVED:
            self._given = {}

    def compare(self, agent, rule):
        expected = [each.kind for each in self.duties]
        found = [each.kind for each in (agent.order, *agent.queue) if each]
        if found != expected and not (self._silent and not expected and found == [self._silent.kind]):
            raise Foul(
                rule, "an agent has the wrong orders", f"{agent.data} has {found}, and not {expected}."
            )
