"""Searches: asks the scheduler for one stepper's paths, and hands it the answers."""

from __future__ import annotations

from typing import Any

from ..._core.arguments import Point
from ...path import Path
from ...scheduling.request import Request, SearchOptions
from ..locomotion import Locomotion
from .areas import Area
from .states import Heeded
from .stepper import Stepper
from .traffic import Traffic

#: The seconds between two searches for one goal, unless the path is lost: as a rule, while it has no whole path,
#: and after one that found no way round those who make no way.
_INTERVAL, _SHORT_INTERVAL, _LONG_INTERVAL = 0.5, 0.2, 1.0
#: How many moves from a body that does not step its cells are looked for.
_MOST_COVERED = 16


class Searches:
    """A request reads its `position` when the search begins."""

    def __init__(self, locomotion: Locomotion, stepper: Stepper, traffic: Traffic) -> None:
        self._locomotion, self._stepper, self._trip, self._traffic = (
            locomotion,
            stepper,
            stepper.trip,
            traffic,
        )
        #: The goal, if that is a shape or has one.
        self.place: Any = None
        self.path: Path | None = None
        self._request: Request | None = None
        self._area: Area | None = None
        self._goes_round = False

    @property
    def position(self) -> Point:
        return self._stepper.centre(self._stepper.anchor())

    def forget(self) -> None:
        """For a new goal."""
        self.cancel()
        self.place = self.path = self._area = None

    def cancel(self) -> None:
        if self._request is not None:
            self._request.cancel()
            self._request, self._trip.is_asking = None, False

    def start_over(self) -> None:
        """For the same goal, from another place or on other cells."""
        self.cancel()
        trip = self._trip
        trip.lose_path()
        trip.end, trip.area, trip.goes_round = -1, None, False

    def end_walk(self) -> None:
        if not self._trip.is_bound():
            self.cancel()

    def close(self) -> None:
        del self._locomotion

    def ask(self) -> None:
        trip, stepper, locomotion = self._trip, self._stepper, self._locomotion
        trip.needs_path = False
        if stepper.is_buried:
            return
        how, goal = locomotion.search_options, (trip.x, trip.y)
        self._goes_round = trip.goes_round and not (trip.guide.is_empty or trip.is_cut)
        trip.goes_round = self._goes_round and trip.is_complete
        if self._goes_round:
            options = how.options | {"partial": False, "blocked": self._firm_tiles()}
            how, goal = SearchOptions(how.finder, options), stepper.centre(trip.end)
        elif self.place is not None:
            shape = getattr(self.place, "shape", self.place)
            cache, version = locomotion.ground.cache, locomotion.ground.scene.version
            key = (Area, stepper.cells, shape, trip.within, version)
            self._area = area = cache.get(key) or cache.setdefault(
                key, Area(stepper.cells, how, shape, trip.within)
            )
            trip.area_key = hash(shape) or 1
            how, goal = area.as_options(), shape.centroid.coords[0]
        trip.is_asking = True
        self._request = locomotion.request(how, self, goal, self, self._found)

    def _found(self, request: Request) -> None:
        if request is not self._request:
            return
        trip, stepper, path, now = self._trip, self._stepper, request.path, self._traffic.time
        self._request, trip.is_asking = None, False
        trip.search_at = now + _INTERVAL
        if path is None and self._goes_round:
            trip.goes_round, trip.needs_path = False, trip.needs_path or trip.is_cut or trip.is_doubtful
            trip.search_at = now + _LONG_INTERVAL
            return
        if path is None or stepper.forced:
            trip.needs_path = True
            return
        is_complete = trip.is_complete if self._goes_round else path.complete
        if self._area is not None and not self._goes_round:
            is_complete = self._area.holds(path[-1])
            trip.area = self._area.goals
        self.path, end, was_cut = path, trip.end, trip.is_cut
        trip.take_path(stepper.cells, path, stepper.anchor(), is_complete, now)
        if self.place is None and not self._goes_round:  # the goal may have moved meanwhile
            x, y, (trip.x, trip.y) = trip.x, trip.y, request.goal
            trip.goal_cell = trip.end if is_complete else stepper.cells.at(*request.goal)
            trip.aim_at(stepper.cells, x, y)
        elif self._goes_round and (trip.end != end or was_cut):
            trip.is_cut = trip.needs_path = True
        if not trip.is_complete or trip.is_cut or trip.guide.is_empty:
            trip.search_at = now + _SHORT_INTERVAL

    def _firm_tiles(self) -> frozenset[tuple[int, int]]:
        """Those of all who make no way for it, but for the end of its path."""
        stepper, others, detours = self._stepper, self._traffic.others, self._traffic.detours
        cells = stepper.cells
        members = [
            other for other in stepper.board.members if other not in (None, stepper) and other.cell >= 0
        ]
        firm = [other for other in members if detours.keeps_out(other, stepper)]
        tiles = {tile for other in firm for tile in other.cells.tiles_under(other.cell)}
        for body in others.standing() if stepper.body.solid else ():
            if body.layer == stepper.body.layer and (first := cells.at(body.x, body.y)) >= 0:
                tiles.add(cells.tile(first))
                for _, ring in zip(range(_MOST_COVERED), cells.flood([first]), strict=False):
                    covered = [
                        cell for cell in ring if others.covering(stepper, cell, Heeded.STANDING) is not None
                    ]
                    tiles.update(map(cells.tile, covered))
                    if not covered and ring != [first]:
                        break
        return frozenset(tiles.difference(cells.tiles_under(self._trip.end), cells.tiles_under(stepper.cell)))
