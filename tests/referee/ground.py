"""The referee's own record of the map and its edits, and what that leaves open to a body.

The manual leaves trinav some freedom, such as how it rounds a corner. So there are two answers about each way.
A body may be anywhere in its `room`, which is a little too large. It must find each way that its way of moving
calls sure, and those keep a little too far from the walls.
"""

import math
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
import shapely

from .atlases import STRIDE
from .regions import Areas

#: In pixels: more than any rounding, and less than any fault.
HAIR = 0.01


def as_shape(shape):
    if isinstance(shape, tuple):
        x, y, width, height = shape
        return shapely.box(x, y, x + width, y + height)
    return shapely.Polygon(shape)


@dataclass(eq=False)
class Patch:
    """An obstacle, a door or terrain. `title` is the name that keys and costs know it by."""

    kind: str
    shape: object
    title: str = ""
    is_forbidden: bool = True
    is_open: bool = False


@dataclass(eq=False)
class Link:
    a: tuple
    b: tuple
    cost: float = 0
    two_way: bool = True
    enabled: bool = True

    @property
    def arcs(self):
        return [(self.a, self.b), (self.b, self.a)][: 1 + self.two_way]


class Ground:
    """Each edit is a method that has the name of trinav's call, and first takes the name of the thing."""

    def __init__(self, level):
        self.patches, self.links, self.ramps, self._floors = {}, {}, {}, []
        #: The patches that may have come to cover somebody in this frame, and whether anything changed in it.
        self.landed, self.has_changed = set(), False
        self._known = {}
        self.replace_level(None, level)

    def replace_level(self, _, level):
        self.map = level
        own = {
            f"map {name}": Patch("terrain", as_shape(shape), name, cost is None)
            for shape, cost, name in level.terrain
        }
        self.patches = own | {name: each for name, each in self.patches.items() if not name.startswith("map")}
        own = {f"map link {n}": Link(*link) for n, link in enumerate(level.links)}
        self.links = own | {name: each for name, each in self.links.items() if not name.startswith("map")}
        self._lay_floor()

    def add_floor(self, _, shape):
        self._floors.append(as_shape(shape))
        self._lay_floor()

    def add_obstacle(self, name, shape):
        self._put(name, Patch("obstacle", as_shape(shape)))

    def add_door(self, name, shape, title):
        self._put(name, Patch("door", as_shape(shape), title))

    def add_terrain(self, name, shape, cost, title):
        self._put(name, Patch("terrain", as_shape(shape), title, cost is None))

    def add_link(self, name, *args):
        self.links[name] = Link(*args)
        self._change()

    def add_ramp(self, name, shape):
        self.ramps[name] = shape
        self._change()

    def move_to(self, name, shape):
        patch = self.patches.pop(name)
        patch.shape = as_shape(shape)
        self._put(name, patch)

    def open(self, name):
        self.patches[name].is_open = True
        self._change()

    def close(self, name):
        self.patches[name].is_open = False
        self._put(name, self.patches[name])

    def enabled(self, name, value):
        self.links[name].enabled = value
        self._change()

    def remove(self, name):
        self._change(self.patches.pop(name, None))
        self.links.pop(name, None)
        self.ramps.pop(name, None)

    def _put(self, name, patch):
        self.patches[name] = patch
        self.landed.add(name)
        self._change(patch)

    def _change(self, patch=None):
        self._known, self.has_changed = {}, True
        if patch and patch.kind == "terrain":  # it may lay bare what was under it
            self.landed.update(name for name, each in self.patches.items() if each.kind == "terrain")

    def _lay_floor(self):
        self.floor = shapely.union_all([self.map.floor, *self._floors]) if self._floors else self.map.floor
        self._shrunk = {}
        self._change()

    def remember(self, key, work_out):
        """The answer of a function, which is kept until the next edit."""
        if key not in self._known:
            self._known[key] = work_out()
        return self._known[key]

    def barriers(self, body):
        """The shape of each patch that is closed to a body, by name."""
        return self.remember(("barriers", body.filter), lambda: dict(self._barriers(body)))

    def _barriers(self, body):
        above = []
        for name, patch in reversed(self.patches.items()):
            if patch.kind != "terrain":
                if not (patch.is_open or (patch.kind == "door" and body.has_key(patch.title))):
                    yield name, patch.shape
            elif (body.terrain or {}).get(patch.title, None if patch.is_forbidden else 1) is not None:
                above.append(patch.shape)
            elif not (
                bare := patch.shape.difference(shapely.union_all(above)) if above else patch.shape
            ).is_empty:
                yield name, bare

    def free(self, body, ignored=()):
        """The floor, less the barriers."""
        barriers = [shape for name, shape in self.barriers(body).items() if name not in ignored]
        return self.floor.difference(shapely.union_all(barriers)) if barriers else self.floor

    def inside_walls(self, clearance):
        """Where a centre is that far from the map's walls."""
        if clearance not in self._shrunk:
            self._shrunk[clearance] = self.floor.buffer(HAIR - clearance, quad_segs=4)
            shapely.prepare(self._shrunk[clearance])
        return self._shrunk[clearance]

    def met(self, body, start, end):
        """The names of what a body meets on a straight line, or at a point."""
        (x, y), (u, v), clearance = start, end, body.clearance
        if body.size and start == end:
            box = shapely.multipoints(_corners(body.size, -HAIR) + start).envelope
            names = [name for name, shape in self.barriers(body).items() if shape.intersects(box)]
            return names if self.floor.covers(box) else ["a wall", *names]
        line = None if start == end else shapely.linestrings([start, end])
        walls = self.inside_walls(clearance)
        names = (
            [] if (shapely.intersects_xy(walls, x, y) if line is None else walls.covers(line)) else ["a wall"]
        )
        reach = clearance + abs(u - x) + abs(v - y)
        for name, (left, top, right, bottom) in self.remember(
            ("bounds", body.filter), lambda: self._bounds(body)
        ):
            if left - reach < x < right + reach and top - reach < y < bottom + reach:
                grown = self._grown(body, name)
                if shapely.intersects_xy(grown, x, y) if line is None else grown.intersects(line):
                    names.append(name)
        return names

    def _bounds(self, body):
        return [(name, shape.bounds) for name, shape in self.barriers(body).items()]

    def _grown(self, body, name):
        key = ("grown", body.filter, body.clearance, name)
        return self.remember(
            key, lambda: self.barriers(body)[name].buffer(body.clearance - HAIR, quad_segs=4)
        )

    def room(self, body, ignored=()):
        """All the places where a body's centre may be."""
        grown = [self._grown(body, name) for name in self.barriers(body) if name not in ignored]
        return self.inside_walls(body.clearance).difference(shapely.union_all(grown or [shapely.Polygon()]))

    def may_walk(self, body, start, end, length, ignored=()):
        """False only if a body has no way on foot between two points that is that short."""
        if all(name in ignored for name in self.met(body, start, end)):
            return True
        room = self.room(body, ignored)
        if length < math.inf:
            middle = shapely.Point((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
            room = room.intersection(middle.buffer(0.51 * length + HAIR))
        return any(part.covers(shapely.multipoints([start, end])) for part in shapely.get_parts(room))

    def sees(self, start, end):
        line = shapely.LineString([start, end])
        solid = [each.shape for each in self.patches.values() if each.kind != "terrain" and not each.is_open]
        between = [each.buffer(-HAIR) for each in solid if not each.intersects(line.boundary)]
        return self.inside_walls(0).covers(line) and not shapely.intersects(between, line).any()

    def arcs(self, body):
        return [arc for link in self.links.values() if link.enabled and body.links for arc in link.arcs]

    def ramp_arcs(self, shares=(0.5,)):
        """Pairs of points that are one, each at those shares of a ramp's width and height."""
        points = [
            (x + across * width, y + down * height)
            for x, y, width, height in self.ramps.values()
            for across, down in product(shares, shares)
        ]
        return [arc for x, y in points for arc in Link((x, y), (x + STRIDE, y)).arcs]

    def across_ramp(self, point, margin):
        """The same point in the other map, if it is on a ramp or that near to one."""
        for left, top, width, height in self.ramps.values():
            shift = STRIDE * self.map.part(point)
            x, y = point[0] - shift - left, point[1] - top
            if shift <= STRIDE and -margin <= x <= width + margin and -margin <= y <= height + margin:
                return (point[0] + STRIDE - 2 * shift, point[1])
        return None

    def must_reach(self, body, goals, others=(), ignored=(), may_take=None):
        """Whether a body is sure to have a way to one of an array of points, if those others stay where they are."""
        regions = body.way.sure_regions(self, body, others, ignored)
        arcs = [] if ignored else self.arcs(body) + self.ramp_arcs()
        arcs = [(a, b) for a, b in arcs if not may_take or may_take(a, b)]
        arcs = [({regions.label(a)}, {regions.label(b)}) for a, b in arcs]
        return bool(_spread({regions.label(body.at)}, arcs) & regions.labels(goals))

    def may_reach(self, body, goal, slack):
        """False only if a body has no way to within `slack` of a point."""
        parts = shapely.get_parts(self.room(body, body.cover))

        def near(point, distance):
            return set(shapely.dwithin(parts, shapely.points(point), distance).nonzero()[0].tolist())

        leeway = body.way.leeway(body)
        # The end of a link between two maps may move by two tiles.
        reach = leeway + 2 * body.pitch * (self.map.kind == "atlas")
        arcs = [(near(a, reach), near(b, reach)) for a, b in self.arcs(body) + self.ramp_arcs((0.2, 0.8))]
        return bool(_spread(near(body.at, HAIR), arcs) & near(goal, slack + leeway))

    def sure_areas(self, body, ignored=()):
        """Where a body fits with a tenth of a pixel to spare, even if the corners are cut straight."""

        def work_out():
            free = self.free(body, ignored)
            if body.size:
                rings = [ring.coords for ring in shapely.get_rings(shapely.get_parts(free))]
                corners = _corners(body.size, 0.1)
                edges = [np.vstack([corners + a, corners + b]) for ring in rings for a, b in pairwise(ring)]
                return Areas(free - shapely.union_all(shapely.convex_hull(shapely.multipoints(edges))), 0.7)
            return Areas(
                free.buffer(-math.ceil(body.radius) - 0.1, join_style="mitre", mitre_limit=1.05), 0.7
            )

        return self.remember(("areas", body.filter, body.radius, body.size, frozenset(ignored)), work_out)

    def cells_of(self, body):
        return self.map.cells_for(body.tiles)

    def open_cells(self, body, ignored=()):
        """Whether each cell is all free."""

        def work_out():
            shapely.prepare(free := self.free(body, ignored))
            return shapely.covers(free, self.cells_of(body).insides)

        return self.remember(("cells", body.filter, body.tiles, frozenset(ignored)), work_out)


def _corners(size, margin):
    return (np.array(size) / 2 + margin) * [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def _spread(labels, arcs):
    for _ in arcs:
        labels = labels.union(*[ends for starts, ends in arcs if (labels - {None}) & starts])
    return labels - {None}
