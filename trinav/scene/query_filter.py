"""QueryFilter: who is walking, as one value. Every option that changes what may be walked belongs here."""

from __future__ import annotations

import reprlib
from collections.abc import Collection, Iterable, Mapping
from typing import TypeAlias

from ..features import as_cost

#: Costs by terrain name, in place of the level's own. None forbids the terrain.
TerrainCosts: TypeAlias = Mapping[str, float | None]
#: The names of the doors that may be passed, or True for all.
Keys: TypeAlias = Collection[str] | bool

#: Ground is of a numbered kind: no floor, floor under an obstacle, plain floor, and then one kind for each
#: distinct terrain name and cost.
BLOCKED, COVERED, PLAIN = range(3)


class QueryFilter:
    """It never changes, and it holds through every edit. `Scene.weights` gives its cost for each kind of ground."""

    def __init__(self, terrain_names: set[str], door_names: set[str]) -> None:
        """The filter with no options. The scene goes on adding to the two sets."""
        self._terrain_names = terrain_names
        self._door_names = door_names
        #: (name, cost) for each terrain that has another cost, in order.
        self.terrain: tuple[tuple[str, float], ...] = ()
        self.links = True
        self.opens: frozenset[str] = frozenset()
        self.opens_all = False
        #: Equal for filters that see the same floor at the same costs. Links do not count.
        self.key: tuple[object, ...] = ((), self.opens, False)

    def passes(self, door: str | None) -> bool:
        """Whether an obstacle is no wall to this filter. `door` is its name if it is a door."""
        return door is not None and (self.opens_all or door in self.opens)

    def without_keys(self, opens_all: bool = False) -> QueryFilter:
        """The same, less the doors that it names. It opens all doors if this one does, or if told to."""
        made = QueryFilter(self._terrain_names, self._door_names)
        made.terrain, made.links, made.opens_all = self.terrain, self.links, self.opens_all or opens_all
        made.key = (made.terrain, made.opens, made.opens_all)
        return made


def as_filter(usual: QueryFilter, terrain: TerrainCosts | None, links: bool, opens: Keys) -> QueryFilter:
    """Checks a query's options. For the defaults it gives `usual`, the scene's own filter, itself."""
    if terrain is None and links and type(opens) is tuple and not opens:
        return usual
    made = QueryFilter(usual._terrain_names, usual._door_names)
    made.links = bool(links)
    if terrain is not None:
        if not isinstance(terrain, Mapping):
            raise TypeError(
                f'terrain must map names to costs, as in {{"swamp": 1, "water": None}}, not {terrain!r}'
            )
        names = sorted(_known(terrain, usual._terrain_names, "terrain"))
        made.terrain = tuple([(name, as_cost(terrain[name], f"the cost of {name!r}")) for name in names])
    if opens is None or isinstance(opens, bool):
        made.opens_all = bool(opens)
    elif isinstance(opens, Iterable):
        made.opens = frozenset(
            _known([opens] if isinstance(opens, str) else opens, usual._door_names, "door")
        )
    else:
        raise TypeError(f'opens must be door names, as in {{"gate"}}, or True, not {reprlib.repr(opens)}')
    made.key = (made.terrain, made.opens, made.opens_all)
    return usual if made.links and made.key == usual.key else made


def _known(names: Iterable[str], known: set[str], kind: str) -> list[str]:
    listed = list(names)
    for name in listed:
        if not isinstance(name, str) or name not in known:
            raise ValueError(
                f"the level has no {kind} {name!r}; it has: {', '.join(sorted(known)) or 'none'}"
            )
    return listed
