"""Positioning: a task that keeps choosing a place that suits it, with regard to a target that may move."""

from __future__ import annotations

import math
from itertools import pairwise

from ..._core.arguments import Point
from ...path import Path
from ..locomotion import Target
from .task import RETRY, Task

#: In seconds: how often it looks at its target.
GLANCE = 0.1
#: Within this many widths of a place that another has taken, it is as near as it can get.
_BESIDE = 2.0


class Heeding(Task):
    """A task that has a target."""

    target: Target

    def gap(self, place: Point | None = None) -> float:
        """The distance to the target from a place, or from where it would rest. To another map it is infinite."""
        locomotion = self.owner.locomotion
        if not locomotion.shares_map(self.target):
            return math.inf
        return math.dist(place or locomotion.resting_place, self.target.position)


class Positioning(Heeding):
    """A subclass looks at its target in `wake`, and calls `stand` or `reposition`."""

    #: Where the target was when the latest place was chosen. None while it needs no other place.
    _chosen_for: Point | None = None
    #: Whether that place suits it, and the time from which it chooses again although the target has not moved.
    _has_good_place = False
    _retry_at = 0.0
    #: The version of the scene in which that place was chosen.
    _found_in = 0
    #: The points at which others have barred its way since then.
    _blocked: tuple[Point, ...] = ()

    def suits(self, place: Point) -> bool:
        raise NotImplementedError

    def shortfall(self, place: Point) -> float:
        """How far from suiting it a place is that does not."""
        raise NotImplementedError

    def bounds(self, start: Point) -> list[tuple[float, Point]]:
        """The places to choose from, as `Choice` takes them."""
        raise NotImplementedError

    def judge(self, path: Path) -> tuple[float, Path]:
        raise NotImplementedError

    @property
    def is_repositioning(self) -> bool:
        locomotion = self.owner.locomotion
        return self._chosen_for is not None and (locomotion.is_going or locomotion.is_choosing)

    def begin(self) -> None:
        """Stands, and looks in the next update."""
        self._chosen_for = None
        if self.owner.locomotion.state != "crossing":
            self.owner.locomotion.halt()
        self.sleep(0.0)

    def stand(self) -> bool:
        """Comes to rest in a place that suits it, and says whether it is there. If not, it looks again at once."""
        locomotion = self.owner.locomotion
        if self._chosen_for is not None or locomotion.is_going:
            self.forget_choice()
            locomotion.halt()
        if locomotion.position != locomotion.resting_place and not self.suits(locomotion.position):
            self.sleep(0.0)
            return False
        locomotion.keep_place(self.target)
        self.report("arrived")
        return True

    def forget_choice(self) -> None:
        self._chosen_for = None
        self.owner.locomotion.drop_choice()

    def reposition(self) -> None:
        """Chooses a place, unless the latest choice still serves."""
        locomotion, point = self.owner.locomotion, self.target.position
        if self._chosen_for is not None:
            moved = math.dist(point, self._chosen_for)
            if locomotion.is_going:
                serves = moved <= 0.5 * math.dist(locomotion.position, point) or moved <= locomotion.width
            else:
                serves = moved <= locomotion.width and self.now < self._retry_at
            if serves or locomotion.is_choosing:
                return
        self._chosen_for, self._blocked = point, ()
        locomotion.go_to_best(self.bounds, self.judge, self._found)

    def stuck(self) -> None:
        """It looks for another place, whose path does not lead through those who hold it up."""
        super().stuck()
        locomotion = self.owner.locomotion
        here, *ahead = [complex(*each) for each in locomotion.waypoints]
        way = next((each - here for each in ahead if each != here), None)
        if way is not None and self._chosen_for is not None:
            point = here + way * locomotion.width / abs(way)
            self._blocked += ((point.real, point.imag),)
            locomotion.go_to_best(self.bounds, self._judge_other, self._found_other)

    def end_walk(self) -> None:
        """It is at the place that it chose. If that was only the best of bad ones, it is cornered."""
        locomotion = self.owner.locomotion
        locomotion.halt()
        self._retry_at = self.now + (GLANCE if self._has_good_place else 2.0 * RETRY)
        if self._found_in != locomotion.ground.scene.version:  # an edit may have opened a better one
            self._retry_at = self.now
        elif not (self._has_good_place or locomotion.is_choosing or self.suits(locomotion.resting_place)):
            self.report("unreachable")

    def time_for(self, distance: float) -> float:
        """The seconds until it may have gone that far, or else until its next glance."""
        speed: float = self.owner.locomotion.body.speed
        return 0.0 if distance <= 0.0 else distance / speed if distance < GLANCE * speed else GLANCE

    def _is_open(self, path: Path) -> bool:
        least = 0.5 * self.owner.locomotion.width
        return self.suits(path[-1]) and all(nearest_pass(path, each)[0] > least for each in self._blocked)

    def _judge_other(self, path: Path) -> tuple[float, Path]:
        return self.judge(path) if self._is_open(path) else (math.inf, path)

    def _found_other(self, path: Path | None) -> None:
        if path is not None and self._is_open(path):
            self._found(path)

    def _found(self, path: Path | None) -> None:
        locomotion = self.owner.locomotion
        here = locomotion.resting_place
        end = here if path is None else path[-1]
        self._has_good_place, self._found_in = self.suits(end), locomotion.ground.scene.version
        is_better = self.shortfall(end) < self.shortfall(here) - 0.5 * locomotion.width
        is_beside = math.dist(here, end) < _BESIDE * locomotion.width
        if self._has_good_place or (is_better and (not is_beside or locomotion.is_free(end))):
            locomotion.go_to(end)
        else:
            self.end_walk()


def nearest_pass(path: Path, point: Point) -> tuple[float, Point]:
    """How near to a point a path comes on foot, and where."""
    target, links = complex(*point), path.links
    places = [complex(*path[0])]
    for leg, (a, b) in enumerate(pairwise([complex(*each) for each in path])):
        share = 1.0 if leg in links or a == b else min(max(((target - a) / (b - a)).real, 0.0), 1.0)
        places.append(a + share * (b - a))
    nearest = min(places, key=lambda place: abs(place - target))
    return abs(nearest - target), (nearest.real, nearest.imag)
