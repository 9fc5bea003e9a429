"""Board: who is where, among the steppers that keep out of each other's cells."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core.buffers import as_ints


class Board:
    """A board of no cells is for those who avoid nobody."""

    def __init__(self, count: int) -> None:
        self.is_shared = count > 0
        #: Two numbers for each cell. Its holder stands in it or is on the way in. Its leaver is on the way out, ahead
        #: of any holder. The pages that nobody has stood in take no memory.
        self.marks = as_ints(np.zeros(2 * max(count, 1), np.intc))
        #: By number. The number 0 stands for nobody.
        self.members: list[Any] = [None]
        #: By cell, those who are still to enter it in the plan for a jam, the last first.
        self.bookings: dict[int, list[Any]] = {}
        self._unused: list[int] = []

    def is_held(self, cell: int) -> bool:
        return self.marks[2 * cell] != 0

    def holder(self, cell: int) -> Any:
        return self.members[self.marks[2 * cell]]

    def join(self, member: Any) -> int:
        """Gives its number."""
        if not self._unused:
            self._unused.append(len(self.members))
            self.members.append(None)
        number = self._unused.pop()
        self.members[number] = member
        return number

    def leave(self, number: int) -> None:
        self.members[number] = None
        self._unused.append(number)
