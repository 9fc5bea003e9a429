"""Task: carries out one order, by giving goals to a locomotion. It owns its memory, and saves it."""

from __future__ import annotations

import math
from typing import Any, ClassVar, Protocol

from ..._core.arguments import Point, as_choice, as_number
from ...place import Place
from ...storage.plain_data import Record, as_flag, as_list, read_text, write_text
from ..locomotion import Kind, Locomotion, Sleeper, Target

#: In seconds: how long a failed walk is rested from.
RETRY = 0.5
#: The events that are sent once for an order.
ONCE: tuple[Kind, ...] = ("arrived", "unreachable", "stuck")
#: Each kind of order, and the class that loads it.
KINDS: dict[str, type[Task]] = {}


class Owner(Protocol):
    """The agenda that a task is in."""

    locomotion: Locomotion
    tasks: list[Task]

    def report(self, kind: Kind) -> None: ...

    def finish(self, halts: bool = True) -> None:
        """Ends the present task, and starts the next. If there is none and it `halts`, the agent drops its goal."""


class Writer(Protocol):
    """Writes what an order refers to."""

    def goal(self, goal: Any, map_name: str | None = None) -> Any: ...

    def target(self, task: Task, thing: Any, target: Target) -> dict[str, Any]: ...

    def group(self, group: Any) -> int: ...


class Reader(Protocol):
    """Reads what an order refers to."""

    def goal(self, record: Record) -> Any: ...

    def target(self, record: Record, owner: Owner) -> tuple[Any, Target]: ...

    def group(self, index: int) -> Any: ...


class Task(Sleeper):
    """`start`, `wake` and the answers are called only while it is the present task, and its locomotion is ready."""

    order: Any
    #: Whether a later order can wait for it to end.
    ends_by_itself: bool = False
    #: Whether its `call` holds only numbers and points.
    is_plain = False
    #: Whether it never reports.
    is_silent: ClassVar[bool] = False
    #: The order's class, for the one subclass that loads it.
    loads: ClassVar[Any] = None

    def __init_subclass__(cls) -> None:
        if "loads" in vars(cls):
            KINDS[cls.loads.kind] = cls

    def __init__(self, owner: Owner, order: Any, is_interruption: bool = False) -> None:
        self.owner = owner
        self.order = order
        #: What is compared to tell whether the game has given it again.
        self.call: Any = order
        self.is_interruption = is_interruption
        #: In an atlas: the map that its order's plain points are in.
        self.map = owner.locomotion.map
        #: The events of `ONCE` that have been sent.
        self.reported: set[Kind] = set()

    def start(self) -> None:
        """Begins, or goes on from where it was left."""
        raise NotImplementedError

    def leave(self) -> None:
        """Hears that it is no longer running. It may be started again."""
        self.alarm = 0
        self.owner.locomotion.forget_task()

    def set_map(self, name: str | None) -> None:
        self.map = name

    def amend(self, task: Task) -> bool:
        """Takes the order of a later task as a correction of its own, and says whether it could."""
        return False

    def may_interrupt(self) -> bool:
        """Whether it has a reason to set another order aside now."""
        return True

    def is_due_again(self) -> bool:
        """Whether there is more to do for an equal order that has ended, and that the game keeps giving."""
        return False

    def queue_changed(self) -> None:
        """Hears that other tasks wait behind it than before."""

    def ended(self, has_arrived: bool) -> None:
        """Hears that its walk has ended."""

    def stuck(self) -> None:
        self.report("stuck")

    def target_moved(self) -> None:
        self.wake()

    def report(self, kind: Kind) -> None:
        """Sends an event once. After "arrived", "unreachable" can come again, and the other way round."""
        if kind not in self.reported:
            if kind != "stuck":
                self.reported.discard("unreachable" if kind == "arrived" else "arrived")
            self.reported.add(kind)
            self.owner.report(kind)

    def sleep(self, seconds: float) -> None:
        self.owner.locomotion.ground.commons.clock.set_alarm(self, seconds)

    @property
    def now(self) -> float:
        return self.owner.locomotion.ground.commons.clock.time

    def located(self, goal: Any) -> Any:
        """A goal of its order as a locomotion takes it, which in an atlas is with its map."""
        return goal if self.map is None or type(goal) is Place else Place(self.map, goal)

    def is_here(self, goal: Any) -> bool:
        """Whether a goal of its order is in the map where the agent is."""
        return (goal.map if type(goal) is Place else self.map) == self.owner.locomotion.map

    def clamped(self, point: Point) -> Point:
        """The nearest point in the box around the floor."""
        left, top, right, bottom = self.owner.locomotion.ground.scene.floor_bounds
        x, y = point
        return (
            left if x < left else right if x > right else x,
            top if y < top else bottom if y > bottom else y,
        )

    def save(self, writer: Writer) -> dict[str, Any]:
        """Its order's kind and fields, and its memory."""
        record = {"kind": self.order.kind, **self.fields(writer)}
        if self.reported:
            record["reported"] = [kind for kind in ONCE if kind in self.reported]
        if self.is_interruption:
            record["interrupts"] = True
        if self.map is not None:
            record["map"] = write_text(self.map)
        return record

    def fields(self, writer: Writer) -> dict[str, Any]:
        raise NotImplementedError

    @staticmethod
    def load(owner: Owner, record: Record, reader: Reader) -> Task:
        kinds = tuple(KINDS)
        interrupts = "interrupts" in record and record.read("interrupts", as_flag)
        task = KINDS[kinds[record.read("kind", as_choice, kinds)]].read(owner, record, reader, interrupts)
        if task.map is not None:
            task.set_map(record.read("map", read_text))
        else:
            for value in vars(task.order).values():
                for each in value if type(value) is tuple else (value,):
                    if type(each) is Place:
                        owner.locomotion.check_map(each.map)
        for name in record.read("reported", as_list) if "reported" in record else ():
            task.reported.add(ONCE[as_choice(name, "each of reported", ONCE)])
        return task

    @classmethod
    def read(cls, owner: Owner, record: Record, reader: Reader, interrupts: bool) -> Task:
        """The reverse of `fields`."""
        raise NotImplementedError


class RestingTask(Task):
    """One that rests between its walks. A rest that is interrupted goes on afterwards."""

    #: The seconds of rest that were left when it stopped running, or None if it was walking.
    _rest_left: float | None = None

    def start(self) -> None:
        if self._rest_left is None:
            self.wake()
        else:
            self.rest(self._rest_left)

    def leave(self) -> None:
        self._rest_left = self._rest()
        super().leave()

    def rest(self, seconds: float) -> None:
        self._rest_left = None
        self.owner.locomotion.halt()
        self.sleep(seconds)

    def save(self, writer: Writer) -> dict[str, Any]:
        rest = self._rest()
        return super().save(writer) | ({} if rest is None else {"rest": rest})

    def read_rest(self, record: Record) -> None:
        self._rest_left = amount(record, "rest") if "rest" in record else None

    def _rest(self) -> float | None:
        return max(self.wakes_at - self.now, 0.0) if self.alarm else self._rest_left


def amount(record: Record, key: str) -> float:
    """A saved distance or time."""
    return record.read(key, as_number, 0)


def ring(centre: Point, radius: float, toward: Point, count: int) -> list[Point]:
    """Points all round a centre. The first lies in the direction of another point."""
    x, y = centre
    first = math.atan2(toward[1] - y, toward[0] - x)
    angles = [first + math.tau * n / count for n in range(count)]
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def point_of(goal: Any) -> Any:
    """A goal without its map."""
    return goal.point if type(goal) is Place else goal
