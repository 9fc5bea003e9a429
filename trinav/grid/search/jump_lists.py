"""JumpLists: the jump points that follow a node, kept from one search to the next until the grid is edited."""

from __future__ import annotations

import numpy as np

from ..._core.buffers import Floats, Ints, as_ints, floats, grown, ints
from ..cells.jump_table import JumpTable

# The slots that one list may need: its head, and two jump points for each cell of four sweeps.
_LONGEST_LIST = 300
# No more lists are kept than this, which take about 8 MB.
_MOST_LISTS = 1 << 16
# Lists are kept from this search after an edit on, so that a game with an edit in each frame does not pay for them.
_CALM = 3


class JumpLists:
    """A list is a run of slots of sixteen bytes, and goes by its first. One that is not kept lasts until the next.

    With `at` as four times a slot's number:

        first slot    numbers[at : at + 4]   left, top, right and bottom of the cells that its jumps passed over
        second        numbers[at], [at + 1]  the slot after its last, and the work of finding it
        each other    numbers[at], [at + 1]  a jump point and the direction of arrival; costs[at // 2 + 1] is the way's
    """

    def __init__(self) -> None:
        self.table: JumpTable | None = None
        self.version = self.searches = self.count = 0
        #: The first slot that no kept list has.
        self.free = 0
        self.costs: Floats = floats(2 * _LONGEST_LIST)
        self.numbers: Ints = as_ints(np.asarray(self.costs).view(np.intc))
        # A hash table of pairs: a node and its list, or -1.
        self.pairs: Ints = ints(2 * 256, -1)
        self.mask = 255

    def follow(self, table: JumpTable, version: int, is_new_search: bool) -> bool:
        """Forgets all if the table has changed. Gives whether lists are to be kept."""
        if table is not self.table or version != self.version:
            if self.count:
                self.pairs, self.mask = ints(2 * 256, -1), 255
            self.table, self.version = table, version
            self.searches = self.count = self.free = 0
        self.searches = min(self.searches + is_new_search, _CALM)
        # Where jump points are this dense, jumps are short and a list is seldom used again.
        return self.searches == _CALM and 8 * self.count < table.width * table.height

    def find(self, node: int) -> int:
        """The list of a node, which is nine times its cell plus the direction of arrival; or -1."""
        return self.pairs[self._place(node) + 1]

    def keep(self, node: int) -> None:
        """Keeps the list at `free`."""
        if self.count == _MOST_LISTS:
            return
        place = self._place(node)
        self.pairs[place], self.pairs[place + 1] = node, self.free
        self.free = self.numbers[4 * self.free + 4]
        self.count += 1
        if 2 * (self.free + _LONGEST_LIST) > len(self.costs):
            self.costs = grown(self.costs, 4 * (self.free + _LONGEST_LIST))
            self.numbers = as_ints(np.asarray(self.costs).view(np.intc))
        if 2 * self.count > self.mask + 1:
            self._spread_out(self.pairs)

    def _place(self, node: int) -> int:
        place = (node * 1640531527 >> 15) & self.mask
        while self.pairs[2 * place] != node and self.pairs[2 * place] >= 0:
            place = (place + 1) & self.mask
        return 2 * place

    def _spread_out(self, old: Ints) -> None:
        self.pairs, self.mask = ints(2 * len(old), -1), len(old) - 1
        for at in range(0, len(old), 2):
            if old[at] >= 0:
                place = self._place(old[at])
                self.pairs[place], self.pairs[place + 1] = old[at], old[at + 1]
