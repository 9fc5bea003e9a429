"""Links: a level's links as hops between the cells of one board."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..features import Link
from .board import Board
from .ends import End, Ends
from .islands import Islands


class Hop(NamedTuple):
    """One way over a link."""

    link: Link
    entrance: End
    exit: End


class Links:
    """The links that can be used now. After an edit, call `refresh`."""

    def __init__(self, links: Sequence[Link], board: Board, ends: Ends, islands: Islands) -> None:
        self._links = links
        self.any = bool(links)
        self._board = board
        self._ends = ends
        self._islands = islands
        self._cells: set[int] = set()
        self._onward: dict[int, set[int]] | None = None
        #: A new list whenever the hops have changed.
        self.hops: list[Hop] = []

    def refresh(self) -> None:
        hops = []
        for link in self._links:
            if (
                link.enabled
                and (a := self._ends.place(link.a, link.a))
                and (b := self._ends.place(link.b, link.b))
            ):
                hops += [Hop(link, a, b), Hop(link, b, a)] if link.two_way else [Hop(link, a, b)]
        cells = {end.cell for hop in hops for end in (hop.entrance, hop.exit)}
        for cell in cells ^ self._cells:
            self._board.linked[cell] = cell in cells
            row, column = divmod(cell, self._board.width)
            self._board.refresh(column, row, column + 1, row + 1)
        self.hops, self._cells, self._onward = hops, cells, None

    def reach(self, island: int) -> set[int]:
        """The islands that one can get to from this one."""
        if self._onward is None:
            onward: dict[int, set[int]] = {}
            for _, entrance, exit_ in self.hops:
                onward.setdefault(self._islands.of(entrance.cell), set()).add(self._islands.of(exit_.cell))
            self._onward = onward
        reached, waiting = {island}, [island]
        while waiting:
            new = self._onward.get(waiting.pop(), reached) - reached
            reached |= new
            waiting += new
        return reached
