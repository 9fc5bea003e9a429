"""Route: a way across several maps."""

from __future__ import annotations

import copy

from ..path import Path
from .network import Crossing


class Way:
    """A route as it is found. The paths may be shared with others, and `crossings[n]` leads on from `paths[n]`."""

    def __init__(self, names: list[str], paths: list[Path], crossings: list[Crossing], fees: float) -> None:
        self.names, self.paths, self.crossings, self.fees = names, paths, crossings, fees
        self.is_complete = True

    @property
    def length(self) -> float:
        return sum([path.length for path in self.paths])


class Route:
    """What `Atlas.find_route` gives: one path for each stay in a map."""

    def __init__(self, way: Way) -> None:
        self._names, self._paths, self._fees = way.names, way.paths, way.fees
        self._legs: list[tuple[str, Path]] | None = None

    @property
    def legs(self) -> list[tuple[str, Path]]:
        """The name of each map on the way, with the path in it."""
        if self._legs is None:
            self._legs = [
                (name, copy.copy(path)) for name, path in zip(self._names, self._paths, strict=True)
            ]
        return self._legs

    @property
    def cost(self) -> float:
        """That of the legs and of the links between them."""
        return self._fees + sum([path.cost for path in self._paths])

    @property
    def length(self) -> float:
        """The distance to walk, in pixels."""
        return sum([path.length for path in self._paths])

    def __repr__(self) -> str:
        return f"<Route from {self._names[0]!r} to {self._names[-1]!r}, {len(self._names)} legs, cost {self.cost:g}>"
