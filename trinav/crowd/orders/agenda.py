"""Agenda: the orders of one agent. It decides which runs, and what it means to give one again."""

from __future__ import annotations

from typing import Any

from shapely.geometry.base import BaseGeometry

from ..._core.arguments import Point
from ...storage.plain_data import Record, as_flag, as_whole
from ..locomotion import Kind, Locomotion, Sleeper, StateName
from .task import Reader, Task, Writer

#: An order that has not been given for this many seconds is no longer being repeated.
_LAPSE = 1.0
#: It is let go of within this many seconds more, so that those of a whole army do not all fall in one frame.
_LETTING_GO = 0.5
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
        call = self._calls.get((task.is_interruption, queue)) or self._call(task.is_interruption, queue)
        last = call.recent()
        is_same = last is not None and _is_same(task, last)
        if not queue and len(self.tasks) == 1 and last is self.tasks[0]:
            twin = last if is_same and last.is_interruption == task.is_interruption else None
        else:
            twin = self._twin(task, queue)
        frames = call.note(twin or task)
        if twin is not None:
            call.is_repeated = is_same and (call.is_repeated or frames > 0)
            if not queue and not (call.is_repeated and frames <= 1):
                self._keep_only(twin)
        elif is_same and (frames <= 1 or call.is_repeated):
            self._repeat(call, task, frames)
        else:
            call.is_repeated = call.may_be_answer = False
            if queue or frames > 1 or not self._amend(task):
                self.begin(task, queue)
            else:
                call.task = self._running

    def known_calls(self) -> list[Any]:
        """Those of its tasks, and those that the game has lately made."""
        return [task.call for task in (*self.tasks, *map(_Call.recent, self._calls.values())) if task]

    def save(self, writer: Writer) -> dict[str, Any]:
        record: dict[str, Any] = {"orders": [task.save(writer) for task in self.tasks]}
        if calls := [saved for call in self._calls.values() if (saved := call.save(writer))]:
            record["repeats"] = calls
        return record | ({"paused": True} if self.is_paused else {})

    def load(self, record: Record, reader: Reader) -> None:
        """Nothing starts until `run`."""
        self.set_paused("paused" in record and record.read("paused", as_flag))
        for order in record.records("orders"):
            with order:
                self.tasks.append(Task.load(self, order, reader))
        for saved in record.records("repeats") if "repeats" in record else ():
            with saved:
                if "index" not in saved:
                    task = Task.load(self, saved, reader)
                elif 0 <= saved.read("index", as_whole) < len(self.tasks):
                    task = self.tasks[saved["index"]]
                else:
                    raise ValueError(f"there is no order {saved['index']}")
                interrupts = "interrupts" in saved and saved.read("interrupts", as_flag)
                self._call(interrupts, saved.read("queue", as_flag)).load(task, saved)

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

    def report(self, kind: Kind, link: Any = None, door: Any = None) -> None:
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

    def restart(self) -> None:
        running, self._running = self._running, None
        if running is not None:
            running.leave()
        if not self.tasks:
            self._calls.clear()
        self.run()

    def _interruptions(self) -> int:
        count = 0
        while count < len(self.tasks) and self.tasks[count].is_interruption:
            count += 1
        return count

    def _twin(self, task: Task, queue: bool) -> Task | None:
        """The task with the same order, if that is where this one would go."""
        tasks, count = self.tasks, self._interruptions()
        first, end = (0, count) if task.is_interruption else (count, len(tasks))
        for index in (end - 1, count - 1) if queue else (first,):
            if 0 <= index < end and _is_same(tasks[index], task):
                return tasks[index]
        return None

    def _keep_only(self, twin: Task) -> None:
        """Drops what a new order would, and leaves its twin as far on as it has got."""
        self.tasks[: self._interruptions() if twin.is_interruption else None] = [twin]
        self.run()

    def _call(self, interrupt: bool, queue: bool) -> _Call:
        call = self._calls.get((interrupt, queue))
        if call is None:
            call = self._calls[interrupt, queue] = _Call(self, interrupt, queue)
        return call

    def _repeat(self, call: _Call, task: Task, frames: int) -> None:
        """Hears an order again that is not in force."""
        if frames:
            call.expect_answer(not call.is_repeated)
            call.is_repeated = True
        if not call.may_be_answer and self.locomotion.is_ready and task.is_due_again():
            self.begin(task, call.queue)

    def _amend(self, task: Task) -> bool:
        """Treats a goal that the game moves in every frame as one order."""
        running = self._running
        if running is None or running.is_interruption != task.is_interruption:
            return False
        count = self._interruptions() if task.is_interruption else len(self.tasks)
        return count == 1 and running.amend(task)

    def _enqueue(self, task: Task, count: int) -> None:
        """It takes the place of an order that would never end, unless that was only set aside."""
        tasks = self.tasks
        if count and len(tasks) == count + 1 and task.ends_by_itself and not tasks[-1].ends_by_itself:
            task.is_interruption = True
        first, end = (0, count) if task.is_interruption else (count, len(tasks))
        replaces = end > first and not tasks[end - 1].ends_by_itself
        tasks[end - replaces : end] = [task]

    def _forget_calls(self, task: Task) -> None:
        """After a new plain order, no earlier call counts as the same again, nor is any answer still to begin."""
        if len(self._calls) > 1:
            self._calls = {form: call for form, call in self._calls.items() if call.task is task}


class _Call(Sleeper):
    """What the game has lately asked for in one form. It forgets that once the game has stopped asking."""

    def __init__(self, agenda: Agenda, interrupt: bool, queue: bool) -> None:
        self._agenda, self._clock = agenda, agenda.locomotion.ground.commons.clock
        self._interrupt, self.queue = interrupt, queue
        self.task: Task | None = None
        self._frame, self._time = -2, 0.0
        self.is_repeated = False
        #: It came in the frame after the same one, which has ended. It begins unless it comes in the next frame too.
        self.may_be_answer = False

    def recent(self) -> Task | None:
        """Its task, unless that has lapsed."""
        clock = self._clock
        if clock.frame - self._frame > 1 and clock.time - clock.dt >= self._time + _LAPSE - 1e-6:
            self.task, self.is_repeated = None, False
        return self.task

    def note(self, task: Task) -> int:
        """Gives the number of updates since the last call."""
        clock = self._clock
        frames, self._frame, self._time, self.task = clock.frame - self._frame, clock.frame, clock.time, task
        if not (task.is_plain or self.alarm):
            self._let_go_later()
        return frames

    def expect_answer(self, may_be_answer: bool) -> None:
        self.may_be_answer = may_be_answer
        if may_be_answer:
            self._clock.set_alarm(self, 0.0)

    def wake(self) -> None:
        if self.may_be_answer and self._clock.frame > self._frame and self.task is not None:
            self.may_be_answer = self.is_repeated = False
            self._agenda.begin(self.task, self.queue)
        if self.may_be_answer:
            self._clock.set_alarm(self, 0.0)
        elif (task := self.recent()) is not None and not task.is_plain:
            self._let_go_later()

    def _let_go_later(self) -> None:
        """So that a task which has lapsed keeps none of the game's objects alive."""
        self._clock.set_alarm(self, max(self._time + _LAPSE - self._clock.time, 0.0), _LETTING_GO)

    def save(self, writer: Writer) -> dict[str, Any] | None:
        """None unless the next call could depend on it."""
        task, frames, tasks = self.recent(), min(self._clock.frame - self._frame, 2), self._agenda.tasks
        if task is None or not (self.is_repeated or frames <= 1):
            return None
        order = {"index": tasks.index(task)} if task in tasks else task.save(writer)
        flags = {"interrupts": self._interrupt, "queue": self.queue}
        return order | flags | {"frames": frames, "repeated": self.is_repeated, "answer": self.may_be_answer}

    def load(self, task: Task, record: Record) -> None:
        self.note(task)
        self._frame -= record.read("frames", as_whole)
        self.is_repeated = record.read("repeated", as_flag)
        self.expect_answer(record.read("answer", as_flag))


def _is_same(task: Task, other: Task) -> bool:
    """Two things to follow may be equal and yet not the same."""
    a, b = task.call, other.call
    if task.is_plain and other.is_plain:
        return bool(a.__dict__ == b.__dict__)
    if a is b or type(a) is not type(b) or not hasattr(a, "kind"):
        return a is b
    for x, y in zip(vars(a).values(), vars(b).values(), strict=True):
        if x is not y and not (type(x) is type(y) and isinstance(x, _PLAIN_VALUES) and x == y):
            return False
    return True
