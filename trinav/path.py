"""Path: what every search gives."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from .features import Link
from .points import Point, as_number


class Corridor(NamedTuple):
    """The triangles that a navmesh path crosses, and the edges, or portals, between them."""

    triangles: list[tuple[Point, Point, Point]]
    #: `portals[i]` leads from `triangles[i]` to `triangles[i + 1]`, as (left, right) on the screen.
    portals: list[tuple[Point, Point]]


class Path:
    """A route: its two ends, and the points between them where it turns.

    Attributes:
        points: The `(x, y)` tuples, from start to goal. There are always at least two.
        length: The distance walked, in pixels. Links add nothing to it.
        cost: The length weighted by terrain, plus the cost of each link.
        complete: False for a partial path, which ends as near to the goal as one can get.
    """

    points: list[Point]
    length: float
    cost: float
    complete: bool
    _links: dict[int, Link] | None
    _tracer: Any

    @property
    def links(self) -> dict[int, Link]:
        """The steps that are links: `links[i]` leads from `points[i]` to `points[i + 1]`."""
        return dict(self._links or {})

    @property
    def turns(self) -> int:
        """How often the path changes direction."""
        return len(self.points) - 2

    @property
    def corridor(self) -> Corridor:
        """The triangles and portals that a navmesh path crosses, in its mesh as that is now."""
        if self._tracer is None:
            raise ValueError("only a path that a NavMesh found has a corridor")
        corridor: Corridor = self._tracer.corridor(self)
        return corridor

    def point_at(self, distance: float) -> Point:
        """Where one is after walking `distance` pixels. It stops at the ends, and passes links at once."""
        left = max(as_number(distance, "distance"), 0.0)
        last = len(self.points) - 1
        if left < self.length:
            for step in range(last):
                if self._links is not None and step in self._links:
                    continue
                x, y = self.points[step]
                next_x, next_y = self.points[step + 1]
                span = math.sqrt((next_x - x) * (next_x - x) + (next_y - y) * (next_y - y))
                if left < span:
                    return (x + (next_x - x) * left / span, y + (next_y - y) * left / span)
                left -= span
        return self.points[last]

    def __iter__(self) -> Iterator[Point]:
        return iter(self.points)

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, index: Any) -> Any:
        return self.points.__getitem__(index)

    def __reduce__(self) -> tuple[Any, ...]:
        return make_path, (self.points, self.length, self.cost, self.complete, self._links, None)

    def __repr__(self) -> str:
        cost = "" if self.cost == self.length else f", cost {self.cost:g}"
        ends = " to ".join(
            [f"({x:g}, {y:g})" for x, y in (self.points[0], self.points[len(self.points) - 1])]
        )
        partial = "" if self.complete else ", partial"
        return f"<Path {ends}, {len(self.points)} points, length {self.length:g}{cost}{partial}>"


def make_path(
    points: list[Point],
    length: float,
    cost: float,
    complete: bool,
    links: dict[int, Link] | None,
    tracer: Any,
) -> Path:
    """A path, made without the cost of a constructor call. `tracer.corridor(path)` gives its corridor."""
    path = Path.__new__(Path)
    path.points = points
    path.length = length
    path.cost = cost
    path.complete = complete
    path._links = links
    path._tracer = tracer
    return path
