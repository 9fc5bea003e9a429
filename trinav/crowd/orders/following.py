"""The tasks that follow a target: up to it, or to a range from which to shoot at it."""

from __future__ import annotations

import math
from functools import partial
from itertools import islice
from typing import Any

from ..._core.arguments import Point
from ...path import Path
from ...storage.plain_data import Record, as_flag
from ..locomotion import Target
from .positioning import GLANCE, Heeding, Positioning, nearest_pass
from .task import Owner, Reader, Task, Writer, amount, ring
from .values import Follow

#: A follower has fallen behind once it is this many widths out of range, and this many seconds after arriving.
_BEHIND, _SETTLING = 2.0, 1.0
#: The seconds between two looks at whether to give up.
_RANGE_LOOK = 0.2
#: An archer looks for a place of its own once the walk to its target is this many times the straight line.
_ROUNDABOUT = 1.2
#: Where in its range an archer's places lie, from near to far; how many on each ring; and how many it searches for.
_RINGS, _ON_A_RING, _MOST_SEARCHED = (0.2, 0.5, 0.9, 0.99), 24, 12
#: In a judged path, what a pixel of walking counts for, and a pixel that its end lies out of range.
_WALK_WEIGHT, _SHORTFALL_WEIGHT = 0.3, 3.0


def follow_task(owner: Owner, order: Follow, target: Target, is_interruption: bool) -> Task:
    """The task for an order to follow."""
    kind = ArcherTask if order.keep_away or order.in_sight else FollowTask
    return kind(owner, order, target, is_interruption)


class _Pursuit(Heeding):
    """What both kinds share: the order, and giving up."""

    loads = Follow
    order: Follow

    def __init__(self, owner: Owner, order: Follow, target: Target, is_interruption: bool) -> None:
        super().__init__(owner, order, is_interruption)
        self.target = target
        self.ends_by_itself = order.give_up is not None

    def may_interrupt(self) -> bool:
        return not self.target.is_gone and self._is_in_reach()

    def is_due_again(self) -> bool:
        return self.may_interrupt()

    def fields(self, writer: Writer) -> dict[str, Any]:
        order = self.order
        return {**vars(order), "target": writer.target(self, order.target, self.target)}

    @classmethod
    def read(cls, owner: Owner, record: Record, reader: Reader, interrupts: bool) -> Task:
        thing, target = reader.target(record.record("target"), owner)
        give_up = None if record.content.get("give_up") is None else amount(record, "give_up")
        distances = amount(record, "stopping_distance"), amount(record, "keep_away")
        order = Follow(thing, *distances, record.read("in_sight", as_flag), give_up)
        return follow_task(owner, order, target, interrupts)

    def _has_ended(self, is_chasing: bool) -> bool:
        """Ends the order if the target is gone or out of reach, and says whether it did."""
        locomotion, most = self.owner.locomotion, self.order.give_up
        if not self.target.is_gone:
            is_known = most is None or (
                is_chasing and locomotion.has_whole_path and locomotion.remaining <= most
            )
            if is_known or locomotion.state == "crossing" or self._is_in_reach():
                return False
        self.report("unreachable" if most is None else "lost")
        self.owner.finish()
        return True

    def _is_in_reach(self) -> bool:
        most = self.order.give_up
        return most is None or self.owner.locomotion.is_within_walk(self.target, most)


class FollowTask(_Pursuit):
    """The locomotion does the following. This task only hears of arriving, of falling behind and of losing it."""

    #: After an arrival: the distance beyond which it has fallen behind, and the time from which that counts.
    _behind = 0.0
    _settles_at = -math.inf

    def start(self) -> None:
        self.owner.locomotion.follow(self.target, self.order.stopping_distance)
        self._watch()
        if self.ends_by_itself:
            self.sleep(0.0)

    def ended(self, has_arrived: bool) -> None:
        if not has_arrived and self._has_ended(is_chasing=False):
            return
        if has_arrived and "arrived" not in self.reported:
            self._behind, self._settles_at = self.gap(), self.now + _SETTLING
        self.report("arrived" if has_arrived else "unreachable")
        self._watch()

    def wake(self) -> None:
        if not self._has_ended(is_chasing=True):
            self._watch()

    def target_moved(self) -> None:
        if not self._has_ended(is_chasing=True):
            self.reported.clear()
            self.start()

    def _watch(self) -> None:
        locomotion, most, wait = self.owner.locomotion, math.inf, self._settles_at - self.now
        if "arrived" in self.reported and wait <= 1e-6:
            touching = locomotion.touching_distance(self.target)
            most = max(self.order.stopping_distance, touching, self._behind) + _BEHIND * locomotion.width
        locomotion.watch(self.target, 0.0, most)
        if self.ends_by_itself:
            self.sleep(_RANGE_LOOK)
        elif wait > 1e-6:
            self.sleep(wait)


class ArcherTask(_Pursuit, Positioning):
    """Stands between two distances, as the crow flies, and where it sees its target if it must.

    It chases while the way to its target is nearly straight. Otherwise it goes to the nearest place in range.
    """

    _is_chasing = _is_roundabout = False
    _range_look_at = 0.0

    def start(self) -> None:
        self._is_chasing = self._is_roundabout = False
        self.begin()

    def ended(self, has_arrived: bool) -> None:
        if self._is_chasing and self.gap() == math.inf:
            self.report("unreachable")
        elif self._is_chasing:
            self._is_chasing, self._is_roundabout = False, True
            self.owner.locomotion.halt()
        else:
            self.end_walk()
        self.sleep(0.0)

    def wake(self) -> None:
        if self.target.is_gone or (self.ends_by_itself and self.now >= self._range_look_at):
            self._range_look_at = self.now + _RANGE_LOOK
            if self._has_ended(self._is_chasing):
                return
        locomotion, gap, farthest = self.owner.locomotion, self.gap(), self._farthest()
        # It backs off a good way, or it would have to choose again at once.
        is_backing = self.is_repositioning and gap < min(
            self._middle(), self.order.keep_away + locomotion.width
        )
        if locomotion.state == "crossing":
            self.sleep(GLANCE)
        elif not (is_backing and self.order.keep_away) and self.suits(locomotion.resting_place):
            self._stand(farthest)
        else:
            self._approach(gap, farthest)

    def suits(self, place: Point) -> bool:
        point = self.target.position
        if not self.order.keep_away <= self.gap(place) <= self._farthest():
            return False
        return not self.order.in_sight or self.owner.locomotion.ground.sees(place, point)

    def shortfall(self, place: Point) -> float:
        return abs(math.dist(place, self.target.position) - self._middle())

    def bounds(self, start: Point) -> list[tuple[float, Point]]:
        locomotion, point, least = self.owner.locomotion, self.target.position, self.order.keep_away
        rings = _RINGS[1:] if math.dist(start, point) < least else _RINGS
        band = self._farthest() - least
        goals = [goal for share in rings for goal in ring(point, least + share * band, start, _ON_A_RING)]
        goals.sort(key=partial(math.dist, start))
        places = (locomotion.place_at(self.clamped(goal)) for goal in goals)
        good = (place for place in places if place and self.suits(place) and locomotion.is_free(place))
        found = list(dict.fromkeys(islice(good, _MOST_SEARCHED)))
        if not found:
            around = ring(point, self._middle(), start, _MOST_SEARCHED) if least else [point]
            found = [self.clamped(goal) for goal in around]
        return [(_WALK_WEIGHT * math.dist(start, goal), goal) for goal in found]

    def judge(self, path: Path) -> tuple[float, Path]:
        score, end, farthest = _WALK_WEIGHT * path.cost, path[-1], self._farthest()
        if not self.suits(end):  # then it is worse than a long walk to a place that does
            score += _SHORTFALL_WEIGHT * (self.shortfall(end) + 100.0 * farthest)
        shunned = min(self.gap(), self.order.keep_away)
        if shunned:
            danger = max(1.0 - nearest_pass(path, self.target.position)[0] / shunned, 0.0)
            score += 4.0 * self._middle() * danger**2
        return score, path

    def _stand(self, farthest: float) -> None:
        locomotion = self.owner.locomotion
        if self._is_chasing:
            locomotion.halt()
        self._is_chasing = self._is_roundabout = False
        if not self.stand():
            return
        if self.order.in_sight or self.ends_by_itself or locomotion.position != locomotion.resting_place:
            self.sleep(GLANCE)
        else:
            locomotion.watch(self.target, self.order.keep_away, farthest)

    def _approach(self, gap: float, farthest: float) -> None:
        locomotion = self.owner.locomotion
        if gap == math.inf:
            self._is_roundabout = False
        elif self._is_chasing and locomotion.path is not None:
            is_long = locomotion.remaining > _ROUNDABOUT * gap + locomotion.width
            self._is_roundabout = is_long or not locomotion.path.complete
        wait = max(self.time_for(gap - farthest), 0.3 * GLANCE)
        if gap <= farthest or self._is_roundabout:
            self._is_chasing = False
            self.reposition()
        elif not self._is_chasing:
            self.forget_choice()
            self._is_chasing, wait = True, 0.0  # it looks at its path as soon as that has come
            locomotion.follow(self.target, max(farthest - 0.5 * locomotion.width, self._middle()))
        if gap > farthest + _BEHIND * locomotion.width:
            self.reported.discard("arrived")
        self.sleep(wait)

    def _middle(self) -> float:
        return 0.5 * (self.order.keep_away + self._farthest())

    def _farthest(self) -> float:
        """Its stopping distance, unless that leaves it no place to stand."""
        locomotion, order = self.owner.locomotion, self.order
        least = order.keep_away + 1.5 * locomotion.grain
        if order.stopping_distance > order.keep_away + 1e-9:
            return max(order.stopping_distance, least)
        beside = order.keep_away + 0.5 * locomotion.width if order.keep_away else 0.0
        return max(locomotion.touching_distance(self.target), beside, least) + 5e-4 * locomotion.width
