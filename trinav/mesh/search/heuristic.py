"""Heuristic: what A* asks of an index that knows more than the straight line does."""

from __future__ import annotations

from ..query.point_location import Location


class Heuristic:
    """Lower bounds on the distance from any vertex to one target."""

    #: The steps of work done. The caller sets it back to zero.
    work: int

    def aim(self, target: Location) -> bool:
        """Takes a new target, and says whether there are bounds for it."""
        raise NotImplementedError

    def at_least(self, vertex: int) -> float:
        raise NotImplementedError
