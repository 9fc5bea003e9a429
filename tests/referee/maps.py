"""The kinds of map, each with its floor and its cells worked out by arithmetic. A map's `repr` makes its Level."""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import shapely

TILE = 16
_SQUARE = [(-8, -8), (8, -8), (8, 8), (-8, 8)]
_HEXAGON = [(0, -14), (12, -7), (12, 7), (0, 14), (-12, 7), (-12, -7)]


class Cells:
    """A tiling. Its cells are numbered row by row, and `beside` lists those that share a side with each.

    For a body that takes several `tiles` across and down, the cells are shifted to the middle of those.
    """

    def __init__(self, columns, rows, are_hexagons, tiles=(1, 1)):
        y, x = np.divmod(np.arange(columns * rows), columns)
        if are_hexagons:
            self.pitch, self.centres = 24, np.stack([24.0 * x + 12 + 12 * (y % 2), 21.0 * y + 14], 1)
        else:
            self.pitch, self.centres = TILE, TILE * (np.stack([x, y], 1) + 0.5 * np.array(tiles))
        corners = np.array(_HEXAGON if are_hexagons else _SQUARE)
        self.outlines = shapely.polygons(self.centres[:, None] + corners)
        #: What the body takes there. It is a hair smaller, so that what only touches a cell does not meet it.
        self.insides = shapely.polygons(self.centres[:, None] + 0.999 * corners * tiles)
        self._places = self.centres @ (1, 1j)
        self.beside = [
            [
                other
                for other in np.flatnonzero(self.distances(centre) < 1.1 * self.pitch).tolist()
                if other != cell
            ]
            for cell, centre in enumerate(self.centres)
        ]

    def distances(self, point):
        return np.abs(self._places - complex(*point))

    def at(self, point):
        return int(self.distances(point).argmin())


_cells = cache(Cells)


@dataclass(frozen=True, repr=False)
class Map:
    """`rows` draws the cells, with "#" for a wall and "+" for a doorway. `walls` are polygons, on a map with no tiles.

    `terrain` and `links` hold the arguments of the level's own.
    """

    kind: str
    rows: tuple
    walls: tuple = ()
    terrain: tuple = ()
    links: tuple = ()

    @property
    def cells(self):
        return self.cells_for((1, 1))

    def cells_for(self, tiles):
        return _cells(len(self.rows[0]), len(self.rows), self.kind == "hexagons", tiles)

    @property
    def box(self):
        return (0, 0, TILE * len(self.rows[0]), TILE * len(self.rows))

    @cached_property
    def floor(self):
        if self.kind == "slanted":
            walls = shapely.union_all([shapely.Polygon(wall) for wall in self.walls])
            return shapely.box(*self.box).difference(walls)
        is_open = np.isin(list("".join(self.rows)), [".", "+"])
        return shapely.coverage_union_all(self.cells.outlines[is_open]).simplify(0)

    def spots(self, marks=".+"):
        """The centres of the cells that have one of those marks, and are all floor."""
        chosen = np.array([mark in marks for mark in "".join(self.rows)])
        if self.walls:
            shapely.prepare(self.floor)
            chosen &= shapely.covers(self.floor, self.cells.insides)
        return [(int(x), int(y)) for x, y in self.cells.centres[chosen]]

    # The rest is how a game on it is written down, and read back. An atlas does these in another way.

    @property
    def opening(self):
        return f"trinav.World({self!r}, budget_steps=8000)"

    def source(self, call):
        return call.source

    def part(self, point):
        """The number of the map that a point is in."""
        return 0

    def on_plane(self, goal):
        """The point for a goal that was read from trinav, or None for a shape."""
        return goal

    def position(self, agent):
        return agent.position

    def positions(self, world):
        return map(tuple, world.positions.tolist())

    def is_end_of(self, link, point):
        return point in (link.a, link.b)

    def __repr__(self):
        features = "".join(
            f", {name}=[{', '.join(f'trinav.{kind}{each!r}' for each in listed)}]"
            for name, kind, listed in (("terrain", "Terrain", self.terrain), ("links", "Link", self.links))
            if listed
        )
        if self.kind == "slanted":
            walls = "".join(f"    {list(wall)},\n" for wall in self.walls)
            return f"trinav.Level.from_polygons({self.box}, [\n{walls}]{features})"
        rows = "".join(f'    "{row}",\n' for row in self.rows)
        return f"{'hexagons' if self.kind == 'hexagons' else 'tiles'}([\n{rows}]{features})"


def _drawn(kind, marks):
    return Map(kind, tuple("".join(row) for row in marks))


def _scattered(rng, columns, rows, share):
    return [["#" if rng.random() < share else "." for _ in range(columns)] for _ in range(rows)]


def rooms(rng):
    """Six rooms. Most walls between them have a doorway of one or two tiles."""
    marks = np.array(_scattered(rng, 23, 13, 0.02))
    marks[6, :] = marks[:, 7] = marks[:, 15] = "#"
    walls = [marks[6, x : x + 7] for x in (0, 8, 16)] + [marks[y : y + 6, x] for x in (7, 15) for y in (0, 7)]
    for wall in walls:
        first = rng.randrange(len(wall) - 1)
        wall[first : first + rng.choice([0, 1, 1, 1, 2, 2])] = "+"
    return _drawn("rooms", marks)


def maze(rng):
    """Corridors of one lane, with a few loops at most."""
    marks, trail = np.full((9, 13), "#"), [(1, 1)]
    marks[1, 1] = "."
    while trail:
        x, y = trail[-1]
        ways = [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)]
        if ways := [(u, v) for u, v in ways if 0 < u < 12 and 0 < v < 8 and marks[v, u] == "#"]:
            u, v = rng.choice(ways)
            marks[v, u], marks[(y + v) // 2, (x + u) // 2] = ".", "+"
            trail.append((u, v))
        else:
            trail.pop()
    for _ in range(rng.randrange(4)):
        marks[rng.randrange(1, 8, 2), rng.randrange(2, 11, 2)] = "+"
    return _drawn("maze", marks)


def lanes(rng):
    """One corridor, with a side branch or a small room on it, or with no place to pass at all."""
    marks = np.full((7, 15), "#")
    marks[3, 1:14] = list("...+.....+...")
    for _ in range(rng.randrange(3)):
        x, y = rng.randrange(1, 13), rng.choice([1, 2, 4])
        marks[y : 3 if y < 3 else 6, x : x + rng.choice([1, 1, 2])] = "."
    return _drawn("lanes", marks)


def open_ground(rng):
    return _drawn("open ground", _scattered(rng, 20, 14, rng.choice([0, 0.04, 0.12])))


def hexagons(rng):
    return _drawn("hexagons", _scattered(rng, 13, 10, rng.choice([0.05, 0.2])))


def slanted(rng):
    """Thin bars and thick wedges, at any angle."""
    walls = []
    for _ in range(rng.randint(3, 7)):
        centre = complex(rng.uniform(0, 320), rng.uniform(0, 224))
        angle = rng.uniform(0, math.pi)
        along, across = rng.uniform(20, 70), rng.choice([1, 3, 12]) * 1j
        corners = [-along - across, along - across, along + across, -along + across]
        corners = corners if rng.random() < 0.7 else [-along / 2 - 20j, along, -along / 2 + 20j]
        points = [centre + corner * complex(math.cos(angle), math.sin(angle)) for corner in corners]
        walls.append(tuple((round(point.real, 1), round(point.imag, 1)) for point in points))
    return Map("slanted", ("." * 20,) * 14, tuple(walls))


KINDS = [rooms, maze, lanes, open_ground, hexagons, slanted]
