"""Landmarks: whole fields to a few far places, which bound the time between any two places from below.

If the start is 20 s from a landmark and a ledge is 12 s from it, the start is at least 8 s from that ledge.
"""

from __future__ import annotations

import math

from .._core.job import Work
from .field import Field
from .graph import Graph
from .parts import Ledge

#: How many there are, round the rim of the level.
COUNT = 16
#: Each costs as much as ten searches, so they are made only once a graph has had this many without a change.
_WORTH = 32


class Landmarks:
    """`fields` are those of the graph as it is, or none."""

    def __init__(self) -> None:
        self._version, self._searches = -1, 0
        self._fields: list[Field] = []

    def fields(self, graph: Graph) -> list[Field]:
        """For a search that is about to begin. It counts towards making them."""
        if self._version != graph.version or graph.served < graph.queued:
            self._version, self._searches, self._fields = graph.version, 0, []
        self._searches += 1
        return self._fields

    @property
    def is_due(self) -> bool:
        return self._searches > _WORTH and len(self._fields) < COUNT

    def add_one(self, graph: Graph, steps: float) -> Work[None]:
        """Each search that finds them due makes one, so that none takes long."""
        fields, number = self._fields, len(self._fields)
        site, field = _site(graph, number * 7 % COUNT), Field(graph)
        field.add_goal(site, site.left, site.left)
        while not field.is_done():
            yield field.advance(steps, None, 0.0)
        if fields is self._fields and len(fields) == number and self._version == graph.version:
            fields.append(field)


def _site(graph: Graph, number: int) -> Ledge:
    """The ledge that lies farthest out in one direction, of those that there is more than one way to."""
    ledges = [ledge for ledge in graph.ledges if ledge is not None]
    ledges = [ledge for ledge in ledges if len(ledge.arrivals) > 1] or ledges
    left, right = min([each.left for each in ledges]), max([each.right for each in ledges])
    top, bottom = min([each.y for each in ledges]), max([each.y for each in ledges])
    across, down = math.cos(math.tau * number / COUNT), math.sin(math.tau * number / COUNT)
    out = 0.5 / max(abs(across), abs(down))
    x, y = left + (0.5 + out * across) * (right - left), top + (0.5 + out * down) * (bottom - top)
    return graph.nearest_of(ledges, x, y) or ledges[0]
