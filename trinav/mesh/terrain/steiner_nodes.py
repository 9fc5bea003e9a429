"""NodeTable: numbers the nodes of the Steiner graph by their places, which an edit does not change."""

from __future__ import annotations

from ..._core.buffers import Ints, as_ints, grown, grown_sparse, ints


class NodeTable:
    """A hash table from keys to numbers.

    A key is `x << 32 | y << 1 | is_end`, for a lattice point and whether it is the end of a link.
    """

    def __init__(self, expected: int) -> None:
        self.count = 0
        self.keys: Ints = grown_sparse(as_ints([], "longlong"), expected + 1)
        self._slots: Ints = ints(0)  # a node plus 1, or 0; at most half of them are used
        self._make_slots(2 * expected)

    def clear(self) -> None:
        for slot in range(len(self._slots)):
            self._slots[slot] = 0
        self.count = 0

    def node(self, key: int) -> int:
        """The node with that key, which is added if it is new."""
        slot = self._find(key)
        if self._slots[slot]:
            return self._slots[slot] - 1
        if self.count == len(self.keys):
            self.keys = grown(self.keys, self.count + 1)
        if 2 * self.count > len(self._slots):
            self._make_slots(4 * self.count)
            slot = self._find(key)
        self.keys[self.count] = key
        self.count += 1
        self._slots[slot] = self.count
        return self.count - 1

    def _find(self, key: int) -> int:
        mixed = ((key >> 32) * 0x5BD1E995) ^ ((key & 0x7FFFFFFF) * 0x2C1B3C6D)
        mask = len(self._slots) - 1
        slot = ((mixed >> 30) ^ (mixed >> 13)) & mask
        while self._slots[slot] and self.keys[self._slots[slot] - 1] != key:
            slot = (slot + 1) & mask
        return slot

    def _make_slots(self, least: int) -> None:
        size = 64
        while size < least:
            size *= 2
        self._slots = grown_sparse(ints(0), size)
        for node in range(self.count):
            self._slots[self._find(self.keys[node])] = node + 1
