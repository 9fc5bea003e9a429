"""Stack: a list of ints that grows as needed."""

from __future__ import annotations

from .buffers import Ints, grown, grown_sparse, ints

#: Many stacks are never used, so each starts with no room.
_LEAST_GROWTH = 64


class Stack:
    """The first `size` of `items` are in use."""

    def __init__(self) -> None:
        self.items: Ints = ints(0)
        self.size = 0

    def push(self, item: int) -> None:
        if self.size == len(self.items):
            self.items = grown(self.items, self.size + _LEAST_GROWTH)
        self.items[self.size] = item
        self.size += 1

    def pop(self) -> int:
        self.size -= 1
        return self.items[self.size]


class IndexSet:
    """Distinct numbers that are not negative, in the order of adding."""

    def __init__(self) -> None:
        self.items: Ints = ints(0)
        self.size = 0
        self._places: Ints = ints(0)  # where each number is in `items`, if it is there

    def add(self, item: int) -> bool:
        """Says whether it is new."""
        if self.has(item):
            return False
        if item >= len(self._places):
            self._places = grown_sparse(
                ints(0), item + item // 2 + _LEAST_GROWTH
            )  # a copy would touch every page
            for place in range(self.size):
                self._places[self.items[place]] = place
        if self.size == len(self.items):
            self.items = grown(self.items, self.size + _LEAST_GROWTH)
        self._places[item] = self.size
        self.items[self.size] = item
        self.size += 1
        return True

    def has(self, item: int) -> bool:
        return (
            item < len(self._places)
            and self._places[item] < self.size
            and self.items[self._places[item]] == item
        )
