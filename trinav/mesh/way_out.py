"""WayOut: how a body that is off the floor gets back on it, crossing only what covers it.

It walks on a *clearing*: the body's own mesh, less the patches that hold its centre. Those that the body only overlaps
are there without their margins. All else is as it was, so the body passes no barrier and no gap that is too narrow.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from .._core.arguments import Point
from .._core.lru import keep
from ..geometry.boxes import box_around
from ..geometry.parts import Bounds
from ..scene.query_filter import COVERED, PLAIN, QueryFilter
from ..scene.scene import Patch, Scene
from .build.edited_mesh import EditedMesh
from .build.offset_outline import is_inside
from .data.codes import BANNED, MARGIN, ROCK, SHORE, TERRAIN_SHIFT
from .data.filtered_mesh import FilteredMesh
from .data.lattice import EPSILON
from .data.triangulation import Triangulation
from .floors import Floors
from .query.cracks import passes_a_crack
from .query.nearest_point import NearestPoint
from .query.point_location import Location
from .search.exit_search import ExitSearch

#: This many clearings are kept for each mesh. Each set of terrains that is walked out of needs one or two.
_MOST_CLEARINGS = 6
#: A patch holds a point if it holds these corners around it, in lattice units. One on the floor is never that deep.
_CORNERS = ((-6, -6), (6, -6), (6, 6), (-6, 6))


class WayOut:
    """`nearest_point` is on the floor of `query_filter`."""

    def __init__(self, floors: Floors, nearest_point: NearestPoint, query_filter: QueryFilter) -> None:
        self._floors = floors
        self._scene = floors.scene
        self._nearest_point = nearest_point
        self._filter = query_filter
        # Of the walk in hand: the box that its clearings must hold, or None for all; and the searches on those.
        self._window: Bounds | None = None
        self._searches: list[ExitSearch] = []

    def find(self, location: Location, point: Point) -> list[Point] | None:
        """The shortest walk from the point to a place to stand, where the location is left; or None.

        Only a point inside a wall may come out on any side of it.
        """
        if self._nearest_point.nudge(location, point):
            return _line(point, location.point)
        paint = self._nearest_point.filtered.mesh.paint[location.triangle]
        if paint & ROCK and self._is_in_wall(point):
            return _line(point, location.point) if self._nearest_point.leap(location, point) else None
        holders, touching = self._holders(point)
        if holders and self._is_straight(location, point, holders):
            return [point, location.point]
        overlapped = self._overlapped(point)
        shores = self._forbidden_near(point) if paint & (SHORE | BANNED) else frozenset()
        if not (holders or touching or overlapped or shores) and self._nearest_point.snap(location, point):
            self._nearest_point.bare.catch_up()
            self._nearest_point.bare.classify_near(point, 4.0 * self._floors.reach)
            return self._unless_cramped(self._nearest_point.bare, _line(point, location.point))
        return self._near(
            point, partial(self._walk_out, location, point, holders, touching, overlapped, shores)
        )

    def place_outside(self, location: Location, point: Point) -> Point | None:
        """Where to stand for a goal at the point. Any obstacles and terrain may lie between, but no wall."""
        if self._nearest_point.snap(location, point):
            return location.point
        if any(self._holders(point)) and not self._is_in_wall(point):
            way = self._near(point, partial(self._walk_uncovered, location, point))
        else:
            way = self.find(location, point)
        return way[-1] if way else None

    def _near(self, point: Point, walk: Callable[[], list[Point] | None]) -> list[Point] | None:
        """Tries a walk on ever larger excerpts, until its searches have looked at nothing beyond them."""
        pad = 2.0 * self._floors.reach  # the walls that `_unless_cramped` looks at
        box = box_around([point], pad)
        while True:
            window = self._window = self._floors.window(box)
            searches = self._searches = []
            way = walk()
            self._searches = []
            needed = box_around([point], pad + sum([search.looked for search in set(searches)]))
            if window is None or all(search.filtered.source.holds(needed) for search in searches):
                return way
            box = self._floors.wider(window, needed)

    def _walk_uncovered(self, location: Location, point: Point) -> list[Point] | None:
        """On the floor with only the walls in the way."""
        clearings, bare = self._floors.clearings, self._floors.bare
        search: ExitSearch | None = clearings.get(None)
        if search is None or not search.filtered.source.holds(self._window):
            search = ExitSearch(
                (bare if self._window is None else bare.fork_within(None, self._window)).filtered(None)
            )
        keep(clearings, None, search, _MOST_CLEARINGS)
        self._searches.append(search)
        return search.find(location, self._nearest_point.nearby) if search.start_at(point) else None

    def _walk_out(
        self,
        location: Location,
        point: Point,
        holders: list[Patch],
        touching: list[Patch],
        overlapped: list[Patch],
        shores: frozenset[str],
    ) -> list[Point] | None:
        # On a seam between patches, the latest are those that landed on it.
        for count in range(len(touching) + 1):
            crossed = holders + touching[:count]
            if crossed or overlapped or shores:
                wide = self._clearing(self._floors.live, crossed, overlapped, shores)
                if wide.start_at(point):
                    return wide.find(location, self._nearest_point.nearby)
            # It is too near a wall, so it has to get clear of that first.
            narrow = self._clearing(self._floors.bare, crossed, [], frozenset())
            if not narrow.start_at(point):
                continue
            if not (crossed or overlapped or shores):
                return self._unless_cramped(
                    narrow.filtered, narrow.find(location, self._nearest_point.nearby)
                )
            first = self._unless_cramped(narrow.filtered, narrow.find(wide.start, wide.nearby))
            second = first and wide.find(location, self._nearest_point.nearby)
            return first + second[1:] if first and second else None
        return None

    def _is_in_wall(self, point: Point) -> bool:
        mesh = self._nearest_point.filtered.mesh
        (x, y), pad, paint = point, EPSILON * mesh.lattice.unit, mesh.paint
        return all([paint[each] & ROCK for each in mesh.triangles_at((x - pad, y - pad, x + pad, y + pad))])  # noqa: C419

    def _unless_cramped(self, bare: FilteredMesh, way: list[Point] | None) -> list[Point] | None:
        """A body that is in too narrow a place may leave it, but not through one that is narrower still."""
        return (
            None if way is None or passes_a_crack(bare, way, self._floors.live.margin.inner_radius) else way
        )

    def _is_straight(self, location: Location, point: Point, holders: list[Patch]) -> bool:
        """Moves to the nearest place, and says if only the holders are near the line to it. That spares a clearing."""
        if not self._nearest_point.leap(location, point):
            return False
        (left, right), (top, bottom) = map(sorted, zip(point, location.point, strict=True))
        scene, reach, mesh = self._scene, self._floors.reach, self._nearest_point.filtered.mesh
        box = (left - reach, top - reach, right + reach, bottom + reach)
        names = {_name(scene, patch) for patch in holders if patch.kind != COVERED}
        weights = scene.weights(self._filter)
        return not (
            any(patch not in holders for patch in scene.obstacles.near(box))
            or any(
                weights[patch.kind] == math.inf and _name(scene, patch) not in names
                for patch in scene.terrain.near(box)
            )
            or any(paint & (ROCK | MARGIN) for paint in _paints(mesh, (left, top, right, bottom)))
        )

    def _holders(self, point: Point) -> tuple[list[Patch], list[Patch]]:
        """The obstacles and forbidden terrain that hold the point, and those on whose edge it is, latest first."""
        unit = self._floors.bare.mesh.lattice.unit
        corners = [(point[0] + x * unit, point[1] + y * unit) for x, y in _CORNERS]
        box = (*corners[0], *corners[2])
        weights = self._scene.weights(self._filter)
        holders: list[Patch] = []
        touching: list[Patch] = []
        for patches in (self._scene.obstacles, self._scene.terrain):
            for patch in reversed(patches.near(box)):
                inside = sum([is_inside(patch.polygon.xy, patch.polygon.ends, x, y) for x, y in corners])
                if inside and weights[patch.kind] < math.inf:
                    break  # it lies over the rest, as a bridge does
                if inside and not self._filter.passes(patch.door):
                    (holders if inside == len(corners) else touching).append(patch)
        return holders, sorted(touching, key=lambda patch: -patch.key)

    def _overlapped(self, point: Point) -> list[Patch]:
        """The obstacles whose margins hold the point."""
        (x, y), reach, live = point, self._floors.reach, self._floors.live
        near = self._scene.obstacles.near((x - reach, y - reach, x + reach, y + reach))
        return [
            patch
            for patch in near
            if live.margin.radius and not self._filter.passes(patch.door) and live.covers(patch, point)
        ]

    def _forbidden_near(self, point: Point) -> frozenset[str]:
        """The names of the forbidden terrains that the body overlaps."""
        bare, live, weights = self._floors.bare, self._floors.live, self._scene.weights(self._filter)
        (x, y), reach = point, self._floors.reach
        box = (x - reach, y - reach, x + reach, y + reach)
        bare.catch_up()
        showing = {paint >> TERRAIN_SHIFT for paint in _paints(bare.mesh, box)}
        return frozenset(
            _name(self._scene, patch)
            for patch in self._scene.terrain.near(box)
            if patch.kind in showing and weights[patch.kind] == math.inf and live.covers(patch, point)
        )

    def _clearing(
        self, source: EditedMesh, crossed: list[Patch], overlapped: list[Patch], shores: frozenset[str]
    ) -> ExitSearch:
        """Terrain is left out by name, as one fire may be many patches."""
        query_filter, clearings = self._filter, self._floors.clearings
        names = frozenset(_name(self._scene, patch) for patch in crossed if patch.kind != COVERED)
        key = source, query_filter.terrain, query_filter.opens_all, names, shores - names
        clearing: _Clearing | None = clearings.get(key)
        if clearing is None or not clearing.edited.holds(self._window):
            clearing = _Clearing(source, self._window, query_filter, names, shores - names)
        keep(clearings, key, clearing, _MOST_CLEARINGS)
        doors = self._floors.closed_doors(query_filter.opens) if query_filter.opens else []
        clearing.leave_out(
            [patch for patch in crossed if patch.kind == COVERED] + doors,
            [patch for patch in overlapped if patch not in crossed],
        )
        self._searches.append(clearing.search)
        return clearing.search


class _Clearing:
    """A mesh that lacks the forbidden terrain of some `names`, and the margins of that of others, `shores`."""

    def __init__(
        self,
        source: EditedMesh,
        box: Bounds | None,
        query_filter: QueryFilter,
        names: frozenset[str],
        shores: frozenset[str],
    ) -> None:
        scene, costs = source.scene, dict(query_filter.terrain)
        left_out: dict[int, Patch] = {}

        def shows(patch: Patch) -> bool:
            if patch.kind == COVERED:
                return patch.key not in left_out and not (query_filter.opens_all and patch.door is not None)
            name, cost = scene.kinds[patch.kind - PLAIN - 1]
            return name not in names or costs.get(name, cost) < math.inf

        bans = {name: cost == math.inf for name, cost in costs.items()} | dict.fromkeys(shores | names, False)
        self._shows, self._left_out = shows, left_out
        self.edited = source.fork_within(shows, box)
        self.edited.set_bans(bans)
        self.edited.is_flat = True
        self.search = ExitSearch(self.edited.filtered(query_filter))

    def leave_out(self, whole: list[Patch], margins: list[Patch]) -> None:
        """Leaves out some obstacles, and the margins of others, in place of the last such ones."""
        before = list(self._left_out.values())
        self._left_out.clear()
        self._left_out.update({patch.key: patch for patch in whole + margins})
        self.edited.show(self._shows, before + whole + margins)
        self.edited.try_obstacles([patch.polygon for patch in margins], False)
        self.edited.catch_up()


def _paints(mesh: Triangulation, box: Bounds) -> set[int]:
    """Those of the triangles that touch a box."""
    paint = mesh.paint
    return {paint[triangle] for triangle in mesh.triangles_at(box)}


def _name(scene: Scene, terrain: Patch) -> str:
    return scene.kinds[terrain.kind - PLAIN - 1][0]


def _line(start: Point, end: Point) -> list[Point]:
    return [start] if start == end else [start, end]
