"""Atlas: several named maps, each a World, under one clock, one budget and one save."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NoReturn, TypeVar

from .._core.arguments import PointLike, as_number
from .._core.handle import blank
from .._core.lock import is_free
from .._core.read_only import read_only
from ..crowd.agent import Agent
from ..crowd.events import Event
from ..features import as_text
from ..geometry.shapes import Shape
from ..level import Level, as_level
from ..place import as_place
from ..routing.gates import AtlasLink, Ramp
from ..routing.route import Route
from ..scene.body_outline import as_outline
from ..scene.query_filter import Keys, TerrainCosts
from ..storage.plain_data import Names, as_objects
from .maps import Maps
from .saved_atlas import read_atlas, write_atlas
from .world import World
from .zone import Shared

_Atlas = TypeVar("_Atlas", bound="Atlas")


@read_only("scheduler", cure="make another Atlas")
class Atlas(Mapping[str, World]):
    """Maps that are joined by links and ramps. `atlas["town"]` is a World, and its agents take goals in any map.

    A place is a map's name and a point in it, such as `("inn", (40, 80))`.

    Args:
        levels: Each map's Level, by its name.
        budget_ms: The time that the searches of all maps may take in each update.
        radii: The sizes of agent to prepare for, in each map, with what is left of the budget.
        budget_steps: An amount of work in place of `budget_ms`, so that a simulation repeats exactly.
        sizes: The same as `radii`, for agents that are boxes.

    Attributes:
        scheduler: Runs the agents' searches, and takes your own too.
    """

    __eq__, __hash__ = object.__eq__, object.__hash__

    def __init__(
        self,
        levels: Mapping[str, Level],
        budget_ms: float = 2,
        radii: Iterable[float] = (),
        budget_steps: int | None = None,
        *,
        sizes: Iterable[PointLike] = (),
    ) -> None:
        checked = _as_levels(levels)
        self._set_up(Maps(self, Shared(budget_ms, budget_steps), radii, sizes))
        for name, level in checked.items():
            self._maps.add(name, level)

    def _set_up(self, maps: Maps) -> None:
        self._maps, self._lock, self.scheduler = maps, maps.shared.lock, maps.shared.scheduler

    def update(self, dt: float) -> list[Event]:
        """Searches within the budget, moves the agents of every map on by `dt` seconds, and gives what happened."""
        dt = as_number(dt, "dt", 0)
        with self._lock:
            return self._maps.director.update(dt)

    def add(self, name: str, level: Level) -> World:
        """A new map. To give a map another level, call its `replace_level`."""
        name, level = as_text(name, "a map's name"), as_level(level)
        with self._lock:
            if name in self._maps.worlds:
                raise ValueError(
                    f"the atlas has a map {name!r} already; call atlas[{name!r}].replace_level()"
                )
            return self._maps.add(name, level)

    def remove(self, name: str) -> None:
        """Takes out a map, with its agents, links and ramps."""
        with self._lock:
            self[name]
            self._maps.remove(name)

    def add_link(self, a: Any, b: Any, cost: float = 0, two_way: bool = True, name: str = "") -> AtlasLink:
        """A door, stairs or a teleport between two places. An end may lie in a wall, within two tiles of the floor."""
        link = AtlasLink(a, b, cost, two_way, name)
        with self._lock:
            self._maps.add_gate(link)
        return link

    def add_ramp(self, first: str, second: str, shape: Shape) -> Ramp:
        """Joins two maps that have the same coordinates, over a shape in which both have floor."""
        with self._lock:
            return self._maps.add_ramp(as_text(first, "a map's name"), as_text(second, "a map's name"), shape)

    def find_route(
        self,
        start: Any,
        goal: Any,
        radius: float = 0,
        *,
        size: PointLike = None,
        terrain: TerrainCosts | None = None,
        links: bool = True,
        opens: Keys = (),
    ) -> Route | None:
        """The cheapest route between two places, at once and outside the budget; or None if there is none."""
        ends, outline = (as_place(start, "start"), as_place(goal, "goal")), as_outline(radius, size)
        with self._lock:
            return self._maps.find_route(*ends, outline, terrain, bool(links), opens)

    def move_group(
        self,
        agents: Iterable[Agent],
        goal: Any,
        formation: Any = "keep",
        queue: bool = False,
        *,
        interrupt: bool = False,
    ) -> None:
        """Sends agents from any maps to a place together, as `World.move_group` does."""
        with self._lock:
            if name := self._maps.travel.map_of(goal):  # an obstacle or a door
                goal = name, goal
            elif not (isinstance(goal, tuple | list) and goal and isinstance(goal[0], str)):
                as_place(goal, "goal")
            self._maps.travel.network.map(goal[0])
            self[goal[0]].move_group(agents, goal, formation, queue, interrupt=interrupt)

    @property
    def agents(self) -> tuple[Agent, ...]:
        """The agents of all maps, in the order in which they were added."""
        with self._lock:
            return tuple(self._maps.travel.members)

    @property
    def links(self) -> tuple[AtlasLink, ...]:
        """Those that `add_link` has made. A link within one map is in that world's `links`."""
        with self._lock:
            return tuple(
                [each for each in self._maps.travel.network.gates.values() if isinstance(each, AtlasLink)]
            )

    @property
    def ramps(self) -> tuple[Ramp, ...]:
        """Those that `add_ramp` has made."""
        with self._lock:
            return tuple(
                [each for each in self._maps.travel.network.gates.values() if isinstance(each, Ramp)]
            )

    def find(self, id: str) -> Any:  # noqa: A002
        """The agent, link, ramp or edit with that id, or None. Ask a world for a map's own things, whose ids repeat."""
        with self._lock:
            return self._maps.find(as_text(id, "id"))

    def save(self, objects: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """All maps' agents and edits, and the links and ramps, as plain data. `objects` is as for `World.save`."""
        with self._lock:
            return write_atlas(self._maps, Names(as_objects(objects)))

    @classmethod
    def load(
        cls: type[_Atlas],
        levels: Mapping[str, Level | World],
        state: Any,
        objects: Mapping[str, Any] | None = None,
    ) -> _Atlas:
        """A new atlas, as it was when `save` gave `state`. `levels` may be another atlas, which is left as it is.

        A map that is new in `levels` is added as it is. A save that is damaged raises ValueError.
        """
        atlas = blank(cls)
        atlas._set_up(read_atlas(atlas, _as_levels(levels), state, as_objects(objects), None))
        return atlas

    def __getitem__(self, name: str) -> World:
        world = self._maps.worlds.get(name)
        if world is None:
            raise KeyError(self._maps.travel.network.no_map(name))
        return world

    def __iter__(self) -> Iterator[str]:
        return iter(tuple(self._maps.worlds))

    def __len__(self) -> int:
        return len(self._maps.worlds)

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            names = Names({}, names_all=True)
            state = write_atlas(self._maps, names)
            fields = {
                name: each for name, each in vars(self).items() if name[0] != "_" and name != "scheduler"
            }
            levels = {name: world.level for name, world in self.items()}
            return blank, (type(self),), (levels, state, names.objects, self._maps.handles(), fields)

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        levels, state, objects, handles, fields = stored
        self._set_up(read_atlas(self, levels, state, objects, handles))
        vars(self).update(fields)

    def __copy__(self) -> NoReturn:
        raise TypeError("two atlases cannot share their agents; use copy.deepcopy()")

    def __del__(self) -> None:
        """As a world does."""
        if "_maps" in vars(self) and is_free(self._lock):
            with self._lock:
                self._maps.let_go()

    def __repr__(self) -> str:
        return f"<Atlas, {len(self)} maps, {len(self.links)} links, {len(self.ramps)} ramps, {len(self.agents)} agents>"


def _as_levels(levels: Mapping[str, Any]) -> dict[str, Level]:
    if not isinstance(levels, Mapping):
        raise TypeError(
            f'levels must map names to levels, as in {{"town": town}}, not {reprlib.repr(levels)}'
        )
    return {
        as_text(name, "each map's name"): each.level if isinstance(each, World) else as_level(each)
        for name, each in levels.items()
    }
