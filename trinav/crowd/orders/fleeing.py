"""FleeTask: gets away from a threat, and keeps away."""

from __future__ import annotations

import math
from typing import Any

from ..._core.arguments import Point
from ...path import Path
from ...storage.plain_data import Record
from ..locomotion import Target
from .goals import read_spot, write_spot
from .positioning import GLANCE, Positioning, nearest_pass
from .task import Owner, Reader, Task, Writer, amount, point_of, ring
from .values import Flee

#: It aims this many times as far as it must get, which keeps it out of dead ends, and in this many directions.
_FORESIGHT, _DIRECTIONS = 3.0, 12
#: One that interrupts another order gets this many times as far, so that it does not turn round in every frame.
_LEAD = 1.25
#: A path is judged in multiples of the distance to keep. These are the most that each fault counts for: a long walk;
#: an end short of the aim; an end that is too near; passing the threat; and letting the threat cut it off.
#: So any safe end beats any other, unless the way there is dangerous.
_WALK, _SHORT, _UNSAFE, _PASSING, _CUT_OFF = 3.0, 4.5, 5.0, 6.0, 14.0
#: A walk of this many times the distance counts for half of `_WALK`.
_LONG_WALK = 10.0
#: The points at which it checks whether the threat could cut it off, in multiples of the gap between them.
_CHECKS = (0.25, 0.5, 0.75, 1.0, 1.5, 2.0)


class FleeTask(Positioning):
    """It stops on its way as soon as it is far enough."""

    loads = Flee
    order: Flee

    def __init__(self, owner: Owner, order: Flee, target: Target, is_interruption: bool) -> None:
        super().__init__(owner, order, is_interruption)
        self.target = target
        self._unit = max(order.distance, 1e-9)
        is_point = isinstance(order.threat, tuple)
        self.ends_by_itself = is_point or is_interruption
        self._lead = _LEAD if is_interruption and not is_point else 1.0
        self.set_map(self.map)

    def set_map(self, name: str | None) -> None:
        super().set_map(name)
        if name is not None and isinstance(self.order.threat, tuple):
            self.target.map = self.located(self.order.threat).map

    def start(self) -> None:
        self.begin()

    def amend(self, task: Task) -> bool:
        if not (
            isinstance(task, FleeTask) and all(isinstance(each.order.threat, tuple) for each in (task, self))
        ):
            return False
        self.order, self.call, self.target, self.map = task.order, task.order, task.target, task.map
        self._unit = task._unit
        return True

    def may_interrupt(self) -> bool:
        return not self.target.is_gone and not self.suits(self.owner.locomotion.resting_place)

    def is_due_again(self) -> bool:
        return self.may_interrupt()

    def ended(self, has_arrived: bool) -> None:
        self.end_walk()
        self.sleep(0.0)

    def wake(self) -> None:
        locomotion, distance = self.owner.locomotion, self.order.distance
        gap = self.gap()
        was_running = self.is_repositioning
        lack = distance * (self._lead if was_running else 1.0) - gap
        if locomotion.state == "crossing":
            self.sleep(GLANCE)
        elif lack > 0 and not self.target.is_gone:
            if lack > locomotion.width:
                self.reported.discard("arrived")
            self.reposition()
            self.sleep(self.time_for(lack))
        elif self.stand():
            if self.ends_by_itself or self.target.is_gone:
                self.owner.finish()
            elif was_running:  # it waits a little, or it would search in every frame
                self.sleep(GLANCE)
            else:
                locomotion.watch(self.target, distance)

    def suits(self, place: Point) -> bool:
        return self.target.is_gone or self.gap(place) >= self.order.distance

    def shortfall(self, place: Point) -> float:
        return self.order.distance - math.dist(place, self.target.position)

    def bounds(self, start: Point) -> list[tuple[float, Point]]:
        around = ring(self.target.position, _FORESIGHT * self.order.distance, start, _DIRECTIONS)
        return [
            (self._score(math.dist(start, goal), goal), goal)
            for goal in dict.fromkeys(map(self.clamped, around))
        ]

    def judge(self, path: Path) -> tuple[float, Path]:
        locomotion, threat = self.owner.locomotion, self.target.position
        score, gap = self._score(path.cost, path[-1]), math.dist(path[0], threat)
        closest, place = nearest_pass(path, threat)
        if closest < gap and locomotion.ground.sees(place, threat):
            body = self.target.body
            haste = min(math.hypot(body.moved_x, body.moved_y) / max(locomotion.body.speed, 1e-9), 0.9)
            walks = [share * gap for share in _CHECKS] if haste else []
            lead = min([closest, *[math.dist(path.point_at(walk), threat) - haste * walk for walk in walks]])
            score += _PASSING * (1.0 - closest / gap) ** 2
            score += _CUT_OFF * min(max(1.0 - lead / min(gap, 0.5 * self._unit), 0.0), 1.0) ** 2
        return score, path

    def fields(self, writer: Writer) -> dict[str, Any]:
        threat = self.order.threat
        written = (
            write_spot(threat) if isinstance(threat, tuple) else writer.target(self, threat, self.target)
        )
        return {"threat": written, "distance": self.order.distance}

    @classmethod
    def read(cls, owner: Owner, record: Record, reader: Reader, interrupts: bool) -> Task:
        if isinstance(record["threat"], dict):
            threat, target = reader.target(record.record("threat"), owner)
        else:
            threat = record.read("threat", read_spot)
            target = Target.at(point_of(threat))
        return cls(owner, Flee(threat, amount(record, "distance")), target, interrupts)

    def _score(self, cost: float, end: Point) -> float:
        unit, threat = self._unit, self.target.body
        gap = math.dist(end, (threat.x, threat.y)) / unit
        score = _WALK * cost / (cost + _LONG_WALK * unit)
        if gap < _FORESIGHT:
            score += _SHORT * (1.0 - gap / _FORESIGHT)
        return score + _UNSAFE if gap < 1.0 else score
