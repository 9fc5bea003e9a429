"""The priority queue of every search."""

from __future__ import annotations

from .buffers import Floats, Ints, floats, grown, ints


class Heap:
    """A binary min-heap of int items under float keys. An item may be in it more than once.

    `keys[0]` and `items[0]` are the least entry while `size` is above zero.
    """

    def __init__(self) -> None:
        self.keys: Floats = floats(64)
        self.items: Ints = ints(64)
        self.capacity = 64
        self.size = 0

    def push(self, key: float, item: int) -> None:
        if self.size == self.capacity:
            self._grow()
        slot = self.size
        self.size += 1
        self._rise(slot, key, item)

    def pop(self) -> int:
        """Removes the least entry and gives its item. The heap must not be empty."""
        least = self.items[0]
        self.size -= 1
        size = self.size
        # The hole sinks to a leaf with no unpredictable branch; the last entry then rarely rises far.
        slot = 0
        child = 1
        while child < size:
            child += self.keys[child + 1] < self.keys[child]
            self.keys[slot] = self.keys[child]
            self.items[slot] = self.items[child]
            slot = child
            child = 2 * slot + 1
        self._rise(slot, self.keys[size], self.items[size])
        return least

    def reorder(self) -> None:
        """Restores the order after `keys`, `items` or `size` were changed in place."""
        for slot in range(1, self.size):
            self._rise(slot, self.keys[slot], self.items[slot])

    def _rise(self, slot: int, key: float, item: int) -> None:
        while slot > 0:
            parent = (slot - 1) >> 1
            if self.keys[parent] <= key:
                break
            self.keys[slot] = self.keys[parent]
            self.items[slot] = self.items[parent]
            slot = parent
        self.keys[slot] = key
        self.items[slot] = item

    def _grow(self) -> None:
        self.keys = grown(self.keys, 2 * self.capacity)
        self.items = grown(self.items, 2 * self.capacity)
        self.capacity *= 2
