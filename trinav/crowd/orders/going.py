"""The tasks with one goal: going to a place, and steering."""

from __future__ import annotations

import math
from typing import Any

from ..._core.arguments import as_point
from ...storage.plain_data import Record, as_whole
from .task import ONCE, Owner, Reader, Task, Writer, amount, point_of
from .values import GoTo, Steer

#: Within this share of its width of a point, an agent is on that point.
_ON_THE_SPOT = 0.15


class GoToTask(Task):
    """Goes to a point, or to the place at a shape that is nearest on foot."""

    loads = GoTo
    order: GoTo
    ends_by_itself = True

    @property
    def is_plain(self) -> bool:  # type: ignore[override]
        return self.call is self.order and type(self.order.goal) is tuple

    def start(self) -> None:
        self.owner.locomotion.go_to(self.located(self.order.goal), self.order.stopping_distance)
        self.queue_changed()

    def amend(self, task: Task) -> bool:
        order = task.order
        if not (
            type(task) is type(self) is GoToTask
            and type(point_of(order.goal)) is type(point_of(self.order.goal)) is tuple
        ):
            return False
        if "arrived" in self.reported or not self.owner.locomotion.move_goal(
            task.located(order.goal), order.stopping_distance
        ):
            return False
        self.order, self.call, self.map = order, order, task.map
        self.reported.discard("unreachable")
        return True

    def is_due_again(self) -> bool:
        """One that arrived beside others steps up once they have left its point. It has reported already."""
        order, locomotion, point = self.order, self.owner.locomotion, point_of(self.order.goal)
        if (
            self.owner.tasks
            or order.stopping_distance
            or type(point) is not tuple
            or not self.is_here(order.goal)
        ):
            return False
        if locomotion.has_post or (place := locomotion.place_at(point)) is None:
            return False
        self.reported.update(ONCE)
        is_beside = math.dist(locomotion.resting_place, place) > _ON_THE_SPOT * locomotion.width
        return is_beside and locomotion.is_free(place)

    def queue_changed(self) -> None:
        tasks = self.owner.tasks
        self.owner.locomotion.set_passing(len(tasks) > 1 and tasks[1].is_interruption == self.is_interruption)

    def ended(self, has_arrived: bool) -> None:
        self.report("arrived" if has_arrived else "unreachable")
        if has_arrived or self.is_interruption or len(self.owner.tasks) > 1:
            self.owner.finish(halts=not has_arrived)

    def fields(self, writer: Writer) -> dict[str, Any]:
        return {
            "goal": writer.goal(self.order.goal, self.map),
            "stopping_distance": self.order.stopping_distance,
        }

    @classmethod
    def read(cls, owner: Owner, record: Record, reader: Reader, interrupts: bool) -> Task:
        goal = reader.goal(record)
        if "group" not in record:
            return cls(owner, GoTo(goal, amount(record, "stopping_distance")), interrupts)
        group = reader.group(record.read("group", as_whole))
        member: Task = group.task_for(owner, goal, record.read("offset", as_point), interrupts)
        return member


class SteerTask(Task):
    """Moves at the velocity that the game gives."""

    loads = Steer
    order: Steer
    is_silent = is_plain = True

    def start(self) -> None:
        self.owner.locomotion.steer(self.order.velocity)

    def amend(self, task: Task) -> bool:
        if type(task) is SteerTask:
            self.order = self.call = task.order
            self.start()
        return self.order is task.order

    def fields(self, writer: Writer) -> dict[str, Any]:
        return {"velocity": list(self.order.velocity)}

    @classmethod
    def read(cls, owner: Owner, record: Record, reader: Reader, interrupts: bool) -> Task:
        return cls(owner, Steer(record.read("velocity", as_point)), interrupts)
