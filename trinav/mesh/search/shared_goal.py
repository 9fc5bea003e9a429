"""SharedGoal: decides when the searches for one goal have cost so much that one flood from it is cheaper."""

from __future__ import annotations

from ..query.point_location import Location

#: About what a flood costs for each vertex, in lattice units, over the share of a search's work that it then saves.
FLOOD_STEPS = 3.5


class SharedGoal:
    """Keeps the account of one goal at a time."""

    def __init__(self) -> None:
        #: The steps that searches for the goal have taken. Whoever runs them adds to it.
        self.spent = 0
        #: How many more searches for it are known to come.
        self.expected = 0
        self.floods = False
        self._searches = 0
        self._x = self._y = self._version = -1

    def count(self, goal: Location, nodes: int) -> None:
        """Notes a new search over that many nodes, and brings `floods` up to date."""
        if (goal.x != self._x) | (goal.y != self._y) | (goal.filtered.version != self._version):
            self._x = goal.x
            self._y = goal.y
            self._version = goal.filtered.version
            self.spent = self._searches = 0
            self.floods = False
        elif self._searches >= 4:
            # If it is not known how many will come, assume as many again as there have been.
            to_come = self.expected if self.expected else self._searches
            self.floods |= self.spent * to_come >= FLOOD_STEPS * nodes * self._searches
        self._searches += 1
