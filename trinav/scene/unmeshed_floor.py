"""UnmeshedFloor: where a body fits on a scene whose mesh is still being built, judged from the outlines themselves."""

from __future__ import annotations

import math

from .._core.arguments import Point
from .._core.buffers import Floats, as_floats
from ..geometry.edge_tree import EdgeTree
from ..geometry.flat_rings import rings_of
from .body_outline import BodyOutline
from .query_filter import QueryFilter
from .scene import Patch, Scene

FORBIDDEN = float("inf")
#: A body may overlap a wall by this share of its size, or of the level's. Both are more than a mesh allows it.
_BODY_SLACK, _LEVEL_SLACK = 2.0**-10, 2.0**-22
#: A mesh cuts a disc's way round a square corner straight, which keeps it up to this many radii off.
_BEVEL = 1.09
#: A place is looked for in this many directions, on this many rings, which are this share of the body's size apart.
_DIRECTIONS, _RINGS, _RING_GAP = 16, 24, 0.25
#: The gap between the last two rings is halved this often.
_HALVINGS = 6


class Outlines:
    """The edges of a scene's level and of its patches. The floors of all bodies share them."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.level = EdgeTree(*rings_of(scene.level.walkable))
        self._patches: dict[Patch, EdgeTree] = {}

    @staticmethod
    def of_scene(scene: Scene) -> Outlines:
        """The same for all who ask, as long as one of them holds it."""
        outlines: Outlines = scene.shared.get(Outlines) or Outlines(scene)
        scene.shared[Outlines] = outlines
        return outlines

    def is_clear(self, start: Point, end: Point) -> bool:
        """Whether a line on the level's floor touches no wall, and no opaque obstacle that holds neither end."""
        (x, y), (end_x, end_y), reach = start, end, self.scene.reach
        hair = _reach_of(BodyOutline(), _LEVEL_SLACK * (reach[2] - reach[0]), 1.0)
        for patch in self.scene.obstacles.near((min(x, end_x), min(y, end_y), max(x, end_x), max(y, end_y))):
            tree = self.of(patch)
            is_holder = tree.holds(x, y) or tree.holds(end_x, end_y)
            if patch.blocks_sight and not is_holder and tree.meets(x, y, end_x, end_y, hair):
                return False
        return self.level.holds(x, y) and not self.level.meets(x, y, end_x, end_y, hair)

    def of(self, patch: Patch) -> EdgeTree:
        tree = self._patches.get(patch)
        if tree is None:
            tree = self._patches[patch] = EdgeTree(patch.polygon.xy, patch.polygon.ends)
        return tree


class UnmeshedFloor:
    """It follows the scene's edits, and errs toward no: it knows no added floor, and no bridge over terrain."""

    def __init__(self, outlines: Outlines, body: BodyOutline, query_filter: QueryFilter) -> None:
        self._outlines, self._filter = outlines, query_filter
        self._scene, self._level = outlines.scene, outlines.level
        rounding = _LEVEL_SLACK * (self._scene.reach[2] - self._scene.reach[0])
        self._size = max(body.radius, rounding)
        self._tight = _reach_of(body, -max(_BODY_SLACK * body.radius, rounding), 1.0)
        self._roomy = _reach_of(body, 0.0 if body.radius else rounding, _BEVEL)
        self._centre = _reach_of(BodyOutline(), 0.0, 1.0)
        self._weights: tuple[float, ...] = ()
        self._has_bans = False
        self._version = -1

    def fits(self, x: float, y: float) -> bool:
        """Whether the body can stand there."""
        return self._fits(x, y, self._tight)

    def passes(self, x: float, y: float, end_x: float, end_y: float) -> bool:
        """Whether it can go straight on from where it stands."""
        if self._level.meets(x, y, end_x, end_y, self._tight):
            return False
        for patch in self._closed_near(x, y, end_x, end_y):
            if self._outlines.of(patch).meets(x, y, end_x, end_y, self._tight):
                return False
        # A point could slip in through a corner.
        return self._tight[0] + self._tight[2] > 0.0 or self.fits(end_x, end_y)

    def way_out(self, point: Point) -> Point | None:
        """The point if the body fits there, or else about the nearest place. None where it takes the mesh to tell."""
        x, y = point
        if self.fits(x, y):
            return point
        if any(patch.key not in self._scene.obstacles for patch in self._closed_near(x, y, x, y)):
            return None
        is_on_floor = self._level.holds(x, y)
        if not is_on_floor:
            x, y = self._level.nearest(x, y, self._size)
        if self._scene.floors:
            reach = math.hypot(x - point[0], y - point[1]) + 2.0 * self._size
            if self._scene.floors.near((x - reach, y - reach, x + reach, y + reach)):
                return None
        return self._nearest_around(point, x, y, is_on_floor)

    def _nearest_around(self, point: Point, x: float, y: float, is_on_floor: bool) -> Point | None:
        """Of the places on the first ring round (x, y) that has any, the nearest to the point."""
        gap = _RING_GAP * self._size
        for ring in range(1, _RINGS + 1):
            least, best = FORBIDDEN, None
            for direction in range(_DIRECTIONS):
                run = gap * math.cos(2.0 * math.pi * direction / _DIRECTIONS)
                rise = gap * math.sin(2.0 * math.pi * direction / _DIRECTIONS)
                if self._fits(x + ring * run, y + ring * rise, self._roomy):
                    share = self._first_fit(x, y, run, rise, ring)
                    place = (x + share * run, y + share * rise)
                    distance = math.hypot(place[0] - point[0], place[1] - point[1])
                    if distance < least and not (is_on_floor and self._is_beyond_a_barrier(point, place)):
                        least, best = distance, place
            if best is not None:
                return best
        return None

    def _first_fit(self, x: float, y: float, run: float, rise: float, ring: int) -> float:
        """Where along a ray, between that ring and the one before it, the body begins to fit."""
        near, far = ring - 1.0, float(ring)
        for _ in range(_HALVINGS):
            middle = 0.5 * (near + far)
            if self._fits(x + middle * run, y + middle * rise, self._roomy):
                far = middle
            else:
                near = middle
        return far

    def _is_beyond_a_barrier(self, start: Point, end: Point) -> bool:
        """Whether the line crosses a wall, or a patch that does not hold its start."""
        (x, y), (end_x, end_y) = start, end
        for patch in self._closed_near(x, y, end_x, end_y):
            tree = self._outlines.of(patch)
            if not tree.holds(x, y) and tree.meets(x, y, end_x, end_y, self._centre):
                return True
        return self._level.meets(x, y, end_x, end_y, self._centre)

    def _fits(self, x: float, y: float, reach: Floats) -> bool:
        if self._level.meets(x, y, x, y, reach):
            return False
        for patch in self._closed_near(x, y, x, y):
            tree = self._outlines.of(patch)
            if tree.meets(x, y, x, y, reach) or tree.holds(x, y):
                return False
        return self._level.holds(x, y)

    def _closed_near(self, x: float, y: float, end_x: float, end_y: float) -> list[Patch]:
        """The obstacles and the forbidden terrain that the body may touch on a line."""
        scene = self._scene
        if self._version != scene.version:
            self._version, self._weights = scene.version, scene.weights(self._filter)
            self._has_bans = self._weights.count(FORBIDDEN) > 2
        if not (self._has_bans or scene.obstacles):
            return []
        reach = _BEVEL * self._size
        box = (min(x, end_x) - reach, min(y, end_y) - reach, max(x, end_x) + reach, max(y, end_y) + reach)
        closed = [patch for patch in scene.obstacles.near(box) if not self._filter.passes(patch.door)]
        if self._has_bans:
            closed += [patch for patch in scene.terrain.near(box) if self._weights[patch.kind] == FORBIDDEN]
        return closed


def _reach_of(body: BodyOutline, growth: float, bevel: float) -> Floats:
    """As `EdgeTree.meets` takes it."""
    if body.size is not None:
        return as_floats([max(body.size[0] / 2 + growth, 0.0), max(body.size[1] / 2 + growth, 0.0), 0.0, 0.0])
    radius = max(body.radius + growth, 0.0)
    return as_floats([0.0, 0.0, radius, bevel * radius])
