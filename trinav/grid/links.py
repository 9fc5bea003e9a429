"""Links: keeps a grid's link graph, and the marks on the cells at the links' ends."""

from __future__ import annotations

from collections.abc import Sequence

from ..features import Link
from ..scene.link_graph import LinkGraph
from .endpoints import End, Endpoints
from .islands import Islands
from .jump_table import JumpTable


class Links:
    """After an edit, call `refresh`, which makes a new `graph`."""

    def __init__(self, links: Sequence[Link], table: JumpTable, ends: Endpoints, islands: Islands) -> None:
        self._links = links
        self.any = bool(links)
        self._table = table
        self._ends = ends
        self._islands = islands
        self._cells: set[int] = set()

    def refresh(self) -> None:
        ends, islands = self._ends, self._islands
        self.graph: LinkGraph[End] = LinkGraph(
            lambda point: ends.place(point, point), lambda end: [islands.of(end.cell)]
        )
        for link in self._links:
            self.graph.add(link)
        cells = {end.cell for arc in self.graph.arcs for end in (arc.entrance, arc.exit)}
        for cell in cells ^ self._cells:
            self._table.linked[cell] = cell in cells
            row, column = divmod(cell, self._table.width)
            self._table.refresh(column, row, column + 1, row + 1)
        self._cells = cells
