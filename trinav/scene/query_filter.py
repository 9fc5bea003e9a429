"""QueryFilter: who is walking, as one value. Every option that changes what may be walked belongs here."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias

from ..features import as_cost

#: Costs by terrain name, in place of the level's own. None forbids the terrain.
TerrainCosts: TypeAlias = Mapping[str, float | None]

#: Ground is of a numbered kind: no floor, floor under an obstacle, plain floor, and then one kind for each
#: distinct terrain name and cost.
BLOCKED, COVERED, PLAIN = range(3)


class QueryFilter:
    """It never changes. `kinds` is the name and the level's own cost of each kind of terrain."""

    def __init__(self, kinds: tuple[tuple[str, float], ...], terrain: TerrainCosts, links: bool) -> None:
        if not isinstance(terrain, Mapping):
            raise TypeError(
                f'terrain must map names to costs, as in {{"swamp": 1, "water": None}}, not {terrain!r}'
            )
        names = sorted({name for name, _ in kinds})
        for name in terrain:
            if name not in names:
                raise ValueError(f"the level has no terrain {name!r}; it has: {', '.join(names) or 'none'}")
        costs = [as_cost(terrain.get(name, cost), f"the cost of {name!r}") for name, cost in kinds]
        self.kinds = kinds
        #: The cost of a pixel of each kind of ground: infinite where it cannot be walked.
        self.weights = (float("inf"), float("inf"), 1.0, *costs)
        self.links = links


def as_filter(usual: QueryFilter, terrain: TerrainCosts | None, links: bool) -> QueryFilter:
    """Checks a query's options. For the defaults it gives `usual`, the scene's own filter, itself."""
    if terrain is None and links:
        return usual
    return QueryFilter(usual.kinds, {} if terrain is None else terrain, bool(links))
