"""Agenda: the orders of one agent. It decides which runs, and what it means to give one again."""

from __future__ import annotations

import math
from typing import Any

from shapely.geometry.base import BaseGeometry

from ..._core.arguments import Point
from ...features import Link
from ..locomotion import Kind, Locomotion, Sleeper, StateName
from .task import Task

#: An order that has not been given for this many seconds, and for two updates, is no longer being repeated.
_LAPSE = 1.0
_PLAIN_VALUES = (float, bool, tuple, BaseGeometry)


class Agenda:
    """It is its locomotion's listener, and its tasks' owner. Its caller holds the world's lock."""

    locomotion: Locomotion

    def __init__(self, agent: Any) -> None:
        #: Whom its events are about.
        self.agent = agent
        #: The present task, and those that wait. Any interruptions come first.
        self.tasks: list[Task] = []
        self.is_paused = False
        self._running: Task | None = None
        #: The latest call of each form, by its `interrupt` and `queue`.
        self._calls: dict[tuple[bool, bool], _Call] = {}
        self._drift = 0j  # how far the game has moved it since its orders ended

    @property
    def state(self) -> StateName:
        locomotion = self.locomotion
        if self.is_paused:
            return "paused"
        state = locomotion.state
        return "waiting" if state == "idle" and locomotion.is_choosing else state

    def give(self, task: Task, queue: bool = False) -> None:
        """Giving an order again changes nothing while it is in force, nor afterwards while the game keeps giving it.

        Giving it just once after it has ended starts it anew.
        """
        clock, form = self.locomotion.ground.commons.clock, (task.is_interruption, queue)
        call = self._calls.get(form) or self._calls.setdefault(form, _Call(self, queue))
        frames, seconds = clock.frame - call.frame, clock.time - call.time
        call.frame, call.time = clock.frame, clock.time
        is_same = _is_same(task.call, call.value)
        twin = self._twin(task, queue)
        if twin is not None:
            call.value, call.is_repeated = task.call, is_same and (call.is_repeated or frames > 0)
            if not queue and not (call.is_repeated and frames <= 1):
                self._keep_only(twin)
        elif is_same and (frames <= 1 or (call.is_repeated and seconds <= _LAPSE)):
            self._repeat(call, task, frames)
        else:
            call.value, call.is_repeated, call.answer = task.call, False, None
            if queue or frames > 1 or not self._amend(task):
                self.begin(task, queue)

    def latest_call(self, interrupt: bool, queue: bool) -> Any:
        call = self._calls.get((interrupt, queue))
        return None if call is None else call.value

    def begin(self, task: Task, queue: bool) -> None:
        """Takes a new order."""
        tasks, count = self.tasks, self._interruptions()
        self._drift = 0j
        if queue and (count or not task.is_interruption):
            self._enqueue(task, count)
        elif not task.is_interruption:
            tasks[:] = [task]
            self._forget_calls(task)
        elif task.may_interrupt():
            tasks[:count] = [task]
        self.run()

    def stop(self) -> None:
        self._calls.clear()
        self.tasks.clear()
        self.run()
        self.locomotion.halt()

    def set_paused(self, is_paused: bool) -> None:
        if is_paused != self.is_paused:
            self.is_paused = is_paused
            self.locomotion.set_paused(is_paused)
            self.run()
            self.hold_still()

    def hold_still(self) -> None:
        """Halts it if it is paused. One that waits at a link goes on waiting."""
        if self.is_paused and self.locomotion.state != "crossing":
            self.locomotion.halt()

    def note_move(self, before: Point) -> None:
        """Hears that the game has moved it. Once that adds up, its latest order is a new one if it is given again."""
        if not self.tasks:
            x, y = self.locomotion.position
            self._drift += complex(x - before[0], y - before[1])
            if abs(self._drift) > self.locomotion.width / 8:
                self._drift = 0j
                self._calls.clear()

    def run(self) -> None:
        """Has the first task be the one that runs, if any may."""
        may_run = self.tasks and self.locomotion.is_ready and not self.is_paused
        task, before = self.tasks[0] if may_run else None, self._running
        if task is not before:
            self._running = task
            if before is not None:
                before.leave()
            if task is not None:
                task.start()
        elif task is not None:
            task.queue_changed()

    def close(self) -> None:
        """Stops for good."""
        if self._running is not None:
            self._running.leave()
        self.agent = self._running = None
        self.tasks.clear()
        self._calls.clear()

    def finish(self, halts: bool = True) -> None:
        del self.tasks[0]
        self.run()
        if halts and not self.tasks:
            self.locomotion.halt()

    def report(self, kind: Kind, link: Link | None = None, door: Any = None) -> None:
        if not self.is_paused:
            self.locomotion.ground.commons.reports.append((kind, self.agent, link, door))

    def ended(self, has_arrived: bool) -> None:
        if self._running is not None:
            self._running.ended(has_arrived)

    def stuck(self) -> None:
        if self._running is not None:
            self._running.stuck()

    def target_moved(self) -> None:
        if self._running is not None:
            self._running.target_moved()

    def interrupted(self) -> None:
        self.run()

    def stranded(self) -> None:
        if self.tasks and not self.is_paused and not self.tasks[0].is_silent:
            self.tasks[0].report("unreachable")

    def ready(self) -> None:
        self.run()

    def _interruptions(self) -> int:
        count = 0
        while count < len(self.tasks) and self.tasks[count].is_interruption:
            count += 1
        return count

    def _twin(self, task: Task, queue: bool) -> Task | None:
        """The task with the same order, if that is where this one would go."""
        count = self._interruptions()
        part = self.tasks[:count] if task.is_interruption else self.tasks[count:]
        places = [*part[-1:], *self.tasks[:count][-1:]] if queue else part[:1]
        return next((each for each in places if _is_same(each.call, task.call)), None)

    def _keep_only(self, twin: Task) -> None:
        """Drops what a new order would, and leaves its twin as far on as it has got."""
        self.tasks[: self._interruptions() if twin.is_interruption else None] = [twin]
        self.run()

    def _repeat(self, call: _Call, task: Task, frames: int) -> None:
        """Hears an order again that is not in force."""
        locomotion, clock = self.locomotion, self.locomotion.ground.commons.clock
        if not call.is_repeated and frames:
            # This is an answer to its event, or the start of a repetition. The next frame will tell.
            call.is_repeated, call.answer = True, task
            clock.set_alarm(call, 0.0)
        elif frames:
            call.answer = None
        if call.answer is None and locomotion.is_ready and task.is_due_again():
            self.begin(task, call.queue)

    def _amend(self, task: Task) -> bool:
        """Treats a goal that the game moves in every frame as one order."""
        running, count = self._running, self._interruptions()
        is_alone = count == 1 if task.is_interruption else len(self.tasks) == 1 and not count
        return is_alone and running is not None and running.amend(task)

    def _enqueue(self, task: Task, count: int) -> None:
        """It takes the place of an order that would never end, unless that was only set aside."""
        interruptions, others = self.tasks[:count], self.tasks[count:]
        if count and len(others) == 1 and task.ends_by_itself and not others[0].ends_by_itself:
            task.is_interruption = True
        part = interruptions if task.is_interruption else others
        if part and not part[-1].ends_by_itself:
            part.pop()
        part.append(task)
        self.tasks[:] = interruptions + others

    def _forget_calls(self, task: Task) -> None:
        """After a new plain order, no earlier call counts as the same again, nor is any answer still to begin."""
        if len(self._calls) > 1:
            self._calls = {form: call for form, call in self._calls.items() if call.value is task.call}


class _Call(Sleeper):
    """What the game last asked for in one form, and when."""

    def __init__(self, agenda: Agenda, queue: bool) -> None:
        self._agenda, self.queue = agenda, queue
        self.value: Any = None
        self.frame, self.time = -2, -math.inf
        self.is_repeated = False
        #: It begins unless the game gives it in the next frame too.
        self.answer: Task | None = None

    def wake(self) -> None:
        clock = self._agenda.locomotion.ground.commons.clock
        if self.answer is not None and clock.frame == self.frame:
            clock.set_alarm(self, 0.0)
        elif self.answer is not None:
            task, self.answer, self.is_repeated = self.answer, None, False
            self._agenda.begin(task, self.queue)


def _is_same(a: Any, b: Any) -> bool:
    """Two things to follow may be equal and yet not the same."""
    if a is b or type(a) is not type(b) or not hasattr(a, "kind"):
        return a is b
    for x, y in zip(vars(a).values(), vars(b).values(), strict=True):
        if x is not y and not (type(x) is type(y) and isinstance(x, _PLAIN_VALUES) and x == y):
            return False
    return True
