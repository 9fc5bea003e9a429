"""How agents, obstacles, terrain and doors are pickled and copied.

One that is in a world is stored empty, with that world, which fills it in as it loads. That works whichever of
them the game's own objects lead to first. One that was removed is stored alone.

Pickles from 0.2.0 look for `blank`, `removed_agent` and `removed_edit` here.
"""

from __future__ import annotations

from collections.abc import Iterable

from .._core.handle import Handle, blank
from ..crowd.agent import removed_agent
from ..features import Link
from .edits import removed_edit
from .zone import Zone

__all__ = ["away_key", "blank", "handles_of", "removed_agent", "removed_edit"]


def handles_of(zone: Zone, agents: Iterable[Handle]) -> dict[str, Handle | Link]:
    """All that a game may hold of a world, for `Loader`. The map's links go by number, since their ids may repeat."""
    things: list[Handle | Link] = [*agents, *zone.obstacles.values(), *zone.terrain.values()]
    things += [*zone.doors.values(), *zone.fixtures.values(), *zone.added_links()]
    links = zone.overrides.links
    return {
        **{thing.id: thing for thing in things},
        **{f"level link {number}": link for number, link in enumerate(links.present)},
        **{away_key(place): link for place, link in links.away.items()},
    }


def away_key(place: object) -> str:
    """Of a link of an earlier level, among the handles."""
    return f"away link {place}"
