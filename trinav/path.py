"""Path: what every search gives."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from ._core.arguments import Point, as_number
from .features import Link


class Corridor(NamedTuple):
    """The triangles that a navmesh path crosses, and the edges, or portals, between them."""

    triangles: list[tuple[Point, Point, Point]]
    #: `portals[i]` leads from `triangles[i]` to `triangles[i + 1]`, as (left, right) on the screen.
    portals: list[tuple[Point, Point]]


class Path:
    """A route: its two ends, and the points between them where it turns.

    `points` is your own list, so you may pop from it as you walk. Iterating, indexing and `len` follow that
    list. Everything else describes the path as it was found.
    """

    _found: list[Point]  # at least two points. It is never changed or handed out, so paths may share it.
    _points: list[Point] | None  # the user's copy, made when first asked for
    _length: float
    _cost: float
    _complete: bool
    _links: dict[int, Link] | None
    _tracer: Any
    _route: Any  # on a grid: its cells, or what gives them from `tiles()` when they are first asked for

    def __init__(self, *arguments: object) -> None:
        raise TypeError("a Path cannot be made by hand; find_path() gives one")

    @property
    def points(self) -> list[Point]:
        """The `(x, y)` tuples, from start to goal. A new path has at least two."""
        if self._points is None:
            self._points = self._found[:]
        return self._points

    @property
    def length(self) -> float:
        """The distance walked, in pixels. Links add nothing to it."""
        return self._length

    @property
    def cost(self) -> float:
        """The length weighted by terrain, plus the cost of each link. In a side view, it is in seconds."""
        return self._cost

    @property
    def complete(self) -> bool:
        """False for a partial path, which ends as near to the goal as one can get."""
        return self._complete

    @property
    def links(self) -> dict[int, Link]:
        """The segments that are links: `links[i]` leads from `points[i]` to `points[i + 1]`."""
        return dict(self._links or {})

    @property
    def turns(self) -> int:
        """How often the path changes direction."""
        return len(self._found) - 2

    @property
    def cells(self) -> list[tuple[int, int]] | None:
        """Every cell on a grid's path, both ends too, as they were before any smoothing. None on a navmesh."""
        if self._route is None:
            return None
        if not isinstance(self._route, list):
            self._route = self._route.tiles()
        return list(self._route)

    @property
    def moves(self) -> list[Any] | None:
        """In a side view, each walk, jump, fall, drop, climb and link, as a `Move`. None for any other path."""
        if isinstance(self._tracer, tuple):  # it was pickled
            return list(self._tracer)
        return self._tracer.moves() if hasattr(self._tracer, "moves") else None

    @property
    def corridor(self) -> Corridor:
        """The triangles and portals that a navmesh path crosses, in its mesh as that is now."""
        if not hasattr(self._tracer, "corridor"):
            raise ValueError("only a path that a NavMesh found has a corridor")
        corridor: Corridor = self._tracer.corridor(self)
        return corridor

    def point_at(self, distance: float) -> Point:
        """Where one is after walking `distance` pixels. It stops at the ends, and passes links at once."""
        left = max(as_number(distance, "distance"), 0.0)
        last = len(self._found) - 1
        if left < self._length:
            for segment in range(last):
                if self._links is not None and segment in self._links:
                    continue
                x, y = self._found[segment]
                next_x, next_y = self._found[segment + 1]
                span = math.sqrt((next_x - x) * (next_x - x) + (next_y - y) * (next_y - y))
                if left < span:
                    return (x + (next_x - x) * left / span, y + (next_y - y) * left / span)
                left -= span
        return self._found[last]

    def __iter__(self) -> Iterator[Point]:
        return iter(self.points)

    def __len__(self) -> int:
        return len(self._found if self._points is None else self._points)

    def __getitem__(self, index: Any) -> Any:
        return self.points.__getitem__(index)

    def __copy__(self) -> Path:
        path = make_path(self._found, self._length, self._cost, self._complete, self._links, self._tracer)
        path._points = None if self._points is None else list(self._points)
        path._route = self._route
        return path

    def __reduce__(self) -> tuple[Any, ...]:
        found = list(self._found), self._length, self._cost, self._complete, self.links or None
        return _restored, (*found, self.cells, self.moves), self._points

    def __setstate__(self, points: list[Point]) -> None:
        self._points = list(points)

    def __repr__(self) -> str:
        cost = "" if self._cost == self._length else f", cost {self._cost:g}"
        count = len(self._found)
        ends = " to ".join([f"({x:g}, {y:g})" for x, y in (self._found[0], self._found[count - 1])])
        partial = "" if self._complete else ", partial"
        return f"<Path {ends}, {count} points, length {self._length:g}{cost}{partial}>"


def make_path(
    points: list[Point],
    length: float,
    cost: float,
    complete: bool,
    links: dict[int, Link] | None,
    tracer: Any,
) -> Path:
    """A path, which takes `points` for its own. `tracer.corridor(path)` gives its corridor."""
    path = Path.__new__(Path)
    path._found = points
    path._points = None
    path._length = length
    path._cost = cost
    path._complete = complete
    path._links = links
    path._tracer = tracer
    path._route = None
    return path


def _restored(
    points: list[Point],
    length: float,
    cost: float,
    complete: bool,
    links: dict[int, Link] | None,
    cells: Any,
    moves: Any = None,
) -> Path:
    path = make_path(points, length, cost, complete, links, None if moves is None else tuple(moves))
    path._route = cells
    return path
