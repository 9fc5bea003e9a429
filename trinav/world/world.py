"""World: a zone, a scheduler and the agents, tied together."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NoReturn, TypeVar

import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .._core.arguments import PointLike, as_number, as_point
from .._core.handle import WORLD, blank
from .._core.lock import is_free
from .._core.read_only import read_only
from ..crowd.agent import Agent
from ..crowd.crowd import Crowd
from ..crowd.director import Director
from ..crowd.events import Event
from ..crowd.saving import CrowdReader, CrowdWriter
from ..features import Link, Terrain, as_cost, as_text
from ..geometry.shapes import Shape
from ..grid import Grid
from ..ledges.jumping import Jumping, as_jumping, as_size
from ..ledges.ledges import Ledges
from ..level import Level, as_level
from ..mesh.navmesh import NavMesh
from ..path import Path
from ..scene.body_outline import as_outline
from ..scene.query_filter import Keys, TerrainCosts, as_filter
from ..scheduling.scheduler import Scheduler
from ..storage.plain_data import Names, Record, as_objects
from .edits import Door, Doors, Ladder, Obstacle, Platform, TerrainArea
from .ids import Ids
from .pathfinders import as_prepared
from .pickling import handles_of
from .saving.reading import Loader, ZoneLoader
from .saving.writing import write_shared, write_zone
from .zone import Shared, Zone

_World = TypeVar("_World", bound="World")


@read_only("level", cure="call replace_level()")
@read_only("scheduler", "doors", cure="make another World")
class World:
    """What most games need: add agents, send them places, and call `update` once a frame.

    Args:
        level: What `load_map` gives.
        budget_ms: The time that searches may take in each update.
        radii: The sizes of agent to prepare for now, on the loading screen. Others are prepared when first
            needed.
        budget_steps: An amount of work in place of `budget_ms`, so that a simulation repeats exactly.
        sizes: As `radii`, for upright boxes: a (width, height) for each.

    Attributes:
        level: The level, which edits leave as it was.
        scheduler: Runs the agents' searches, and takes your own too.
        doors: The map's doors, by name.
    """

    level: Level
    scheduler: Scheduler
    doors: Doors
    _zone: Zone
    _lock: Any
    _ids: Ids
    _director: Director
    _crowd: Crowd

    def __init__(
        self,
        level: Level,
        budget_ms: float = 2,
        radii: Iterable[float] = (),
        budget_steps: int | None = None,
        *,
        sizes: Iterable[PointLike] = (),
    ) -> None:
        bodies = as_prepared(radii, sizes, as_level(level))
        zone = Zone(level, Shared(budget_ms, budget_steps))
        zone.place_edits()
        zone.pathfinders.prepare(bodies)
        self._stand_alone(zone)

    def _stand_alone(self, zone: Zone) -> None:
        director = Director(zone.shared.lock, zone.shared.scheduler)
        set_up(self, zone, director, director.add_crowd(zone.scene, zone.pathfinders, zone.views.agent_sees))
        zone.scene.shared[WORLD] = self

    def _check_alone(self, verb: str) -> None:
        if self._crowd.ground.name is not None:
            raise ValueError(
                f"this world is a map of an atlas; call atlas.{verb}(), which serves all its maps"
            )

    def update(self, dt: float) -> list[Event]:
        """Searches within the budget, moves the agents on by `dt` seconds, and gives what happened."""
        dt = as_number(dt, "dt", 0)
        with self._lock:
            self._check_alone("update")
            return self._director.update(dt)

    def add_agent(
        self,
        position: PointLike,
        radius: float = 6,
        speed: float = 120,
        method: str = "exact",
        data: Any = None,
        **options: Any,
    ) -> Agent:
        """A new agent, on the nearest floor to `position`. Each option of `Agent` can be given as a keyword."""
        options.update(radius=radius, speed=speed, method=method)
        with self._lock:
            agent = self._crowd.add_agent(as_point(position, "position"), data, options)
            self._ids.name(agent, self._ids.next("agent"))
            return agent

    def track(self, obj: Any, name: str | None = None, *, data: Any = None, **options: Any) -> Agent:
        """An agent for an object that your game moves, such as the player. Others avoid it, and stop at its edge.

        Each update reads its place and size from the attribute `name`, which holds a Rect or a point; or else from
        the `position`, `pos` or `rect` that `follow` reads. It takes no orders. The options are those of `Agent`,
        and a `radius` or `size` among them is used in place of the object's.
        """
        with self._lock:
            agent = self._crowd.track(obj, None if name is None else as_text(name, "name"), data, options)
            self._ids.name(agent, self._ids.next("agent"))
            return agent

    def move_group(
        self,
        agents: Iterable[Agent],
        goal: Any,
        formation: Any = "keep",
        queue: bool = False,
        *,
        interrupt: bool = False,
    ) -> None:
        """Sends agents to a goal together: on one search, in formation, and at the pace of the slowest.

        `formation` is "keep", "line", "box", "loose", or an offset from the goal for each agent. Each agent
        reports for itself. `goal`, `queue` and `interrupt` are as for `Agent.go_to`.
        """
        with self._lock:
            self._crowd.move_group(agents, goal, formation, bool(interrupt), bool(queue))

    @property
    def agents(self) -> tuple[Agent, ...]:
        """The agents, in the order in which they were added."""
        with self._lock:
            return self._crowd.agents()

    @property
    def positions(self) -> NDArray[np.float64]:
        """A new (n, 2) array of the positions of `agents`."""
        with self._lock:
            return self._crowd.ground.bodies.pairs(False)

    @property
    def velocities(self) -> NDArray[np.float64]:
        """A new (n, 2) array of the velocities of `agents`."""
        with self._lock:
            return self._crowd.ground.bodies.pairs(True)

    @property
    def headings(self) -> NDArray[np.float64]:
        """A new array of the headings of `agents`, in degrees."""
        with self._lock:
            return self._crowd.ground.bodies.headings()

    @property
    def radii(self) -> NDArray[np.float64]:
        """A new array of the radii of `agents`."""
        with self._lock:
            return self._crowd.ground.bodies.radii()

    @property
    def sizes(self) -> NDArray[np.float64]:
        """A new (n, 2) array of the sizes of `agents`, with zeros for a disc."""
        with self._lock:
            return self._crowd.ground.bodies.sizes()

    def agents_near(self, point: PointLike, distance: float, *, team: Hashable = ...) -> list[Agent]:
        """The agents whose centres are within `distance` of a point, walls or no walls, nearest first.

        With `team`, only those of that team.
        """
        place, reach = as_point(point, "point"), as_number(distance, "distance", 0)
        with self._lock:
            agents = self._crowd.near(place, reach)
            return agents if team is ... else [agent for agent in agents if agent.team == team]

    def navmesh(self, radius: float = 0, *, size: PointLike = None) -> NavMesh:
        """The mesh for that radius, or for a box of that size. Both are rounded up, so 5.3 and 6 share one.

        Edits apply to it.
        """
        return self._zone.pathfinders.mesh(as_outline(radius, size))

    def grid(
        self,
        radius: float = 0,
        cell_size: float | None = None,
        diagonal: bool = True,
        costs: tuple[float, float] | None = None,
        entry_costs: bool = False,
        *,
        size: PointLike = None,
    ) -> Grid:
        """The `Grid` with those options. Radii and sizes are rounded up, as for `navmesh`. Edits apply to it."""
        return self._zone.pathfinders.grid(as_outline(radius, size), cell_size, diagonal, costs, entry_costs)

    def ledges(
        self,
        size: PointLike,
        speed: float,
        jumping: Jumping,
        *,
        terrain: TerrainCosts | None = None,
        links: bool = True,
        opens: Keys = (),
    ) -> Ledges:
        """The `Ledges` of a side view, for a box of that size that runs at `speed`. Edits apply to them."""
        body = as_size(size), as_number(speed, "speed", 0), as_jumping(jumping)
        with self._lock:
            query_filter = as_filter(self._zone.scene.usual_filter, terrain, links, opens)
            return self._zone.pathfinders.ledges.get(*body, query_filter)

    def find_path(
        self, start: PointLike, goal: PointLike, radius: float = 0, *, size: PointLike = None, **options: Any
    ) -> Path | None:
        """The shortest path, at once and outside the budget. It takes the options of `NavMesh.find_path`."""
        return self.navmesh(radius, size=size).find_path(start, goal, **options)

    def would_block(
        self,
        shape: Shape,
        starts: PointLike | Iterable[PointLike],
        goal: PointLike,
        radius: float = 0,
        *,
        size: PointLike = None,
    ) -> bool:
        """Whether an obstacle of that shape would cut any of `starts` off from `goal`. Nothing changes."""
        return self.navmesh(radius, size=size).would_block(shape, starts, goal)

    def line_of_sight(self, a: PointLike, b: PointLike) -> bool:
        """Whether an eye at `a` sees `b`: no wall, closed door, obstacle or terrain that blocks sight is between.

        Agents hide nothing. Nor does an obstacle or door that holds one of the points, or terrain that holds `a`.
        """
        with self._lock:
            return self._zone.views.line_of_sight(a, b)

    def visible_area(
        self, point: PointLike, distance: float | None = None, heading: float = 0, angle: float = 360
    ) -> BaseGeometry:
        """The floor that is in `line_of_sight` of a point, as a shapely polygon or multipolygon.

        It reaches no farther than `distance`. It is a cone `angle` degrees wide in all, around `heading`, where 0
        is right and 90 is down. From inside a wall it is empty.
        """
        with self._lock:
            return self._zone.views.seen_from(point, distance, heading, angle)

    def reachable_area(
        self,
        start: PointLike,
        cost: float,
        radius: float = 0,
        *,
        size: PointLike = None,
        terrain: TerrainCosts | None = None,
        links: bool = True,
        opens: Keys = (),
    ) -> BaseGeometry:
        """Every place to which `find_path` has a path of at most that cost, as a shapely polygon or multipolygon.

        Its edge is within 1% of the cost. It is empty if the body cannot stand at `start`.
        """
        place, limit = as_point(start, "start"), as_number(cost, "cost", 0)
        with self._lock:
            return self._zone.pathfinders.reachable_area(
                place, limit, as_outline(radius, size), terrain, links, opens
            )

    @property
    def obstacles(self) -> tuple[Obstacle, ...]:
        """The obstacles that were added and not removed. Doors are in `doors`."""
        with self._lock:
            return tuple(self._zone.obstacles.values())

    @property
    def floors(self) -> tuple[BaseGeometry, ...]:
        """The shapes that `add_floor` has made walkable."""
        with self._lock:
            return tuple(polygon.geometry for polygon in self._zone.scene.added_floors)

    @property
    def terrain(self) -> tuple[TerrainArea, ...]:
        """The terrain that was added and not removed. The level's own is in `level.terrain`."""
        with self._lock:
            return tuple(self._zone.terrain.values())

    @property
    def links(self) -> tuple[Link, ...]:
        """The level's links, and those that were added and not removed."""
        with self._lock:
            return tuple(self._zone.scene.links)

    def add_obstacle(self, shape: Shape, *, blocks_sight: bool = True) -> Obstacle:
        """Blocks a shape, which may overlap walls and other obstacles."""
        with self._lock:
            return self._zone.add_obstacle(shape, bool(blocks_sight))

    def obstacle_at(self, point: PointLike) -> Obstacle | None:
        """The obstacle that covers a point, or None. Of several, it is the one that was placed last."""
        with self._lock:
            return self._zone.obstacle_at(as_point(point, "point"))

    def terrain_at(self, point: PointLike) -> Terrain | TerrainArea | None:
        """The terrain that counts at a point, which has a `name` and a `cost`; or None on plain ground.

        It is one of `level.terrain`, or what `add_terrain` gave. Of several, it is the one on top.
        """
        with self._lock:
            return self._zone.terrain_at(as_point(point, "point"))

    def add_floor(self, shape: Shape) -> None:
        """Makes a shape walkable for good, such as a broken wall. Obstacles that stand on it still block."""
        with self._lock:
            self._zone.add_floor(shape)

    def add_terrain(
        self, shape: Shape, cost: float | None = 3, name: str = "", *, blocks_sight: bool = False
    ) -> TerrainArea:
        """Lays terrain, such as mud, fire or a road, over any that is there. A cost of None forbids it.

        With `blocks_sight`, such as smoke, it hides what is in it or behind it from all who stand outside it.
        If its cost is 1, it goes beneath all other terrain, so it changes no cost.
        """
        name, cost = as_text(name, "a terrain's name"), as_cost(cost, "a terrain's cost")
        with self._lock:
            return self._zone.add_terrain(shape, name, cost, bool(blocks_sight))

    def add_link(
        self, a: PointLike, b: PointLike, cost: float = 0, two_way: bool = True, name: str = ""
    ) -> Link:
        """A new link in this world alone. `Link` describes the arguments."""
        with self._lock:
            return self._zone.add_link(Link(a, b, cost, two_way, name))

    def add_door(self, shape: Shape, name: str = "") -> Door:
        """A new door, which is closed. If the name is taken, the door's gets a number."""
        with self._lock:
            return self._zone.add_door(shape, as_text(name, "a door's name"))

    def add_platform(self, shape: Shape) -> Platform:
        """In a side view, jumpers stand on its top, jump up through it and drop down through it."""
        with self._lock:
            platform: Platform = self._zone.add_fixture(shape, "platform")
            return platform

    def add_ladder(self, shape: Shape) -> Ladder:
        """In a side view, a jumper whose middle is over it can climb it, and stand on its top."""
        with self._lock:
            ladder: Ladder = self._zone.add_fixture(shape, "ladder")
            return ladder

    @property
    def platforms(self) -> tuple[Platform, ...]:
        """The platforms that were added and not removed. The level's own are in `level.platforms`."""
        with self._lock:
            return tuple(each for each in self._zone.fixtures.values() if isinstance(each, Platform))

    @property
    def ladders(self) -> tuple[Ladder, ...]:
        """The ladders that were added and not removed. The level's own are in `level.ladders`."""
        with self._lock:
            return tuple(each for each in self._zone.fixtures.values() if isinstance(each, Ladder))

    def replace_level(self, level: Level) -> None:
        """Goes on with another level, such as a map that was edited, or the next window of an endless world.

        The agents, their orders and your edits stay. Each agent goes to the nearest floor, and searches again.
        If it raises an error, nothing has changed.
        """
        with self._lock:
            holder = self._crowd.world()
            self._zone.replace_level(as_level(level))
            vars(self)["level"] = level
            if holder is not None:
                self._zone.scene.shared[WORLD] = holder
            self._crowd.change_scene(self._zone.scene)

    def find(self, id: str) -> Any:  # noqa: A002
        """The agent, link or edit with that id, or None if the world has none now."""
        with self._lock:
            its_id = as_text(id, "id")
            return self._ids.find(its_id) or self._zone.find(its_id)

    def save(self, objects: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """The agents, their orders and the edits, as plain data that is ready for `json.dumps`.

        `objects` gives names to objects of your own that agents follow, flee from or hold as `data`. The save
        holds the names. Any other object in `data` that is not plain is left out, with a warning.
        """
        with self._lock:
            self._check_alone("save")
            return self._write(Names(as_objects(objects)))

    def _write(self, names: Names) -> dict[str, Any]:
        zone, crowd = self._zone, self._crowd
        agents = CrowdWriter(self._director.commons, crowd.members, names, self._find_saved).write()
        return write_shared(zone.shared, zone.pathfinders.prepared_bodies) | write_zone(zone) | agents

    def _find_saved(self, its_id: str, _map: str | None) -> Any:
        return self.find(its_id)

    @classmethod
    def load(cls: type[_World], level: Level, state: Any, objects: Mapping[str, Any] | None = None) -> _World:
        """A new world, as it was when `save` gave `state`. The level may have been edited since.

        `objects` has your own objects, by the names that `save` was given. A save that is damaged, or is from
        a newer trinav, raises ValueError.
        """
        world = blank(cls)
        world._load(as_level(level), state, as_objects(objects), None)
        return world

    def _load(
        self, level: Level, state: Any, objects: Mapping[str, Any], handles: Mapping[str, Any] | None
    ) -> None:
        with Record(state, "state") as save:
            if "maps" in save:
                raise ValueError("it is the save of an atlas; open it with Atlas.load()")
            loader = Loader(save, handles)
            bodies = as_prepared(loader.radii, loader.sizes, level)
            zone = ZoneLoader(save, level, loader, handles).read_zone()
            zone.pathfinders.prepare(bodies)
            self._stand_alone(zone)
            commons, crowd = self._director.commons, self._crowd
            CrowdReader(commons, lambda _: crowd, objects, loader.blank_agent, self._find_saved).read(save)

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            own = ("level", "scheduler", "doors")
            fields = {name: value for name, value in vars(self).items() if name[0] != "_" and name not in own}
            if self._crowd.ground.name is not None:  # it is stored empty, with its atlas, which fills it in
                if (atlas := self._crowd.world()) is None:
                    raise TypeError(
                        "this map was removed from its atlas, or the atlas is gone; it cannot be copied"
                    )
                return blank, (type(self),), (atlas, fields)
            names = Names({}, names_all=True)
            state = self._write(names)
            handles = handles_of(self._zone, self.agents)
            return blank, (type(self),), (self.level, state, names.objects, handles, fields)

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        *own, fields = stored
        if len(own) > 1:
            self._load(*own)
        vars(self).update(fields)

    def __copy__(self) -> NoReturn:
        raise TypeError("two worlds cannot share their agents; use copy.deepcopy()")

    def __del__(self) -> None:
        """Frees the meshes now. Agents are in reference cycles, which would hold them until a full collection."""
        # The collector may call this at any moment, even in the middle of an agent's own method.
        if "_crowd" in vars(self) and self._crowd.ground.name is None and is_free(self._lock):
            with self._lock:
                self._director.dismiss()
                self._zone.let_go()

    def __repr__(self) -> str:
        return f"<World, {len(self.agents)} agents, {len(self.obstacles)} obstacles, {len(self.doors)} doors>"


def set_up(world: World, zone: Zone, director: Director, crowd: Crowd) -> None:
    """Makes a blank world the face of a zone and its crowd."""
    world.level, world.scheduler, world.doors = zone.scene.level, zone.shared.scheduler, Doors(zone.doors)
    world._zone, world._lock, world._ids = zone, zone.shared.lock, zone.shared.ids
    world._director, world._crowd = director, crowd
