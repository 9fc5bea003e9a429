"""Zone: all that belongs to one map of a world. `Shared` is what the zones of one world have in common."""

from __future__ import annotations

import weakref
from contextlib import AbstractContextManager
from typing import Any

from .._core.arguments import Point
from .._core.garbage import collect_once
from .._core.lock import new_lock
from ..features import Link, Terrain, WorldLink, mark_as_added, unwatch_link
from ..geometry.shapes import Shape
from ..level import Level
from ..scene.scene import Scene
from ..scheduling.scheduler import Scheduler, queue_of
from .edits import Door, Ladder, Obstacle, Platform, TerrainArea, fixture_handle
from .ids import Ids
from .overrides import Overrides
from .pathfinders import Pathfinders
from .placed import (
    DoorRegister,
    PlacedDoor,
    PlacedFixture,
    PlacedObstacle,
    PlacedTerrain,
    Register,
    read_area,
    stacked,
)
from .views import Views, patches_at


class Shared:
    """The scheduler, the ids, and one lock for everything, so that no two can deadlock."""

    def __init__(self, budget_ms: float, budget_steps: int | None) -> None:
        collect_once()
        self.lock: AbstractContextManager[object] = new_lock()
        self.scheduler = Scheduler(budget_ms, budget_steps)
        queue_of(self.scheduler).lock = self.lock
        self.ids = Ids()
        #: Of every terrain and every door that there has been, in any zone.
        self.names: tuple[set[str], set[str]] = set(), set()
        #: What spends the spare budget on the meshes, in an atlas.
        self.upkeep: object = None


class Zone:
    """A level with the game's edits, and the meshes, grids and views of those. Its caller holds the lock."""

    def __init__(self, level: Level, shared: Shared, links: list[WorldLink] | None = None) -> None:
        """It has none of the map's things until `place_edits`. `links` are those of a world that was copied."""
        self.shared = shared
        self.obstacles = Register[PlacedObstacle, Obstacle]()
        self.terrain = Register[PlacedTerrain, TerrainArea]()
        self.fixtures = Register[PlacedFixture, Platform | Ladder]()
        self.doors = DoorRegister[Door]()
        self.overrides = Overrides(self.obstacles, self.doors, shared.ids)
        self.overrides.adopt(links or ())
        self.scene = self._new_scene(level, None, [])
        self.pathfinders = Pathfinders(self.scene, shared.scheduler, shared.upkeep is None)
        self.views = Views(self.pathfinders)

    def place_edits(self) -> None:
        """Brings the map's things into a new scene, as the game has left them, and what the game has added."""
        scene = self.scene
        self.overrides.apply(scene)
        for register in self.obstacles, self.doors, self.terrain, self.fixtures:
            for placed in stacked([each for each in register if each.scene is not scene]):
                placed.move_into(scene)

    def replace_level(self, level: Level) -> None:
        old, given = self.scene, set(level.links)
        self.pathfinders.note_play()
        scene = self._new_scene(level, old, [link for link in self.added_links() if link not in given])
        rebuilt = self.pathfinders.build_on(scene)
        # Nothing above has changed the zone, and nothing below can fail.
        self.scene = scene
        for link in old.links:
            unwatch_link(link, old)
        self.place_edits()
        self.pathfinders.take_over(scene, rebuilt)
        queue_of(self.shared.scheduler).restart_searches()
        self.views.forget()

    def add_obstacle(self, shape: Shape, blocks_sight: bool) -> Obstacle:
        polygon = read_area(self.scene, shape, "an obstacle's shape")
        placed = PlacedObstacle(polygon, self.shared.ids.next("obstacle"), blocks_sight)
        obstacle = self.obstacles.add(placed, Obstacle(placed))
        self.shared.ids.add(obstacle)
        placed.place(self.scene)
        return obstacle

    def add_terrain(self, shape: Shape, name: str, cost: float, blocks_sight: bool) -> TerrainArea:
        polygon = read_area(self.scene, shape, "a terrain's shape")
        placed = PlacedTerrain(polygon, self.shared.ids.next("terrain"), name, cost, blocks_sight)
        area = self.terrain.add(placed, TerrainArea(placed))
        self.shared.ids.add(area)
        placed.place(self.scene)
        return area

    def add_door(self, shape: Shape, name: str) -> Door:
        polygon = read_area(self.scene, shape, "a door's shape")
        placed = PlacedDoor(polygon, self.doors.free_name(name), False)
        door = self.doors.add(placed, Door(placed))
        placed.place(self.scene)
        return door

    def add_fixture(self, shape: Shape, noun: str) -> Any:
        """`noun` is "platform" or "ladder"."""
        placed = PlacedFixture(
            read_area(self.scene, shape, f"a {noun}'s shape"), self.shared.ids.next(noun), noun
        )
        handle = self.fixtures.add(placed, fixture_handle(placed))
        self.shared.ids.add(handle)
        placed.place(self.scene)
        return handle

    def add_floor(self, shape: Shape) -> None:
        self.scene.add_floor(read_area(self.scene, shape, "a floor's shape"))

    def add_link(self, link: Link, its_id: str = "") -> Link:
        self.shared.ids.add(mark_as_added(link, its_id or self.shared.ids.next("link")))
        self.scene.add_link(link)
        return link

    def added_links(self) -> list[Link]:
        return self.scene.links[len(self.scene.level.links) :]

    def obstacle_at(self, point: Point) -> Obstacle | None:
        patches = [patch for patch in patches_at(self.scene.obstacles, point) if patch.door is None]
        return patches[-1].owner() if patches else None

    def terrain_at(self, point: Point) -> Terrain | TerrainArea | None:
        patches = patches_at(self.scene.terrain, point)
        return patches[-1].owner() if patches else None

    def find(self, its_id: str) -> Door | Link | Obstacle | None:
        """A door, or one of the map's things, by its id."""
        if its_id.startswith("door "):
            return self.doors.by_name.get(its_id.removeprefix("door "))
        if its_id.startswith("map link "):
            return next((link for link in self.scene.links if link.id == its_id), None)
        if its_id.startswith("map "):
            return next((each for placed, each in self.obstacles.items() if placed.id == its_id), None)
        return None

    def holds(self, thing: Any) -> bool:
        """Whether an obstacle, a terrain or a door is in this zone."""
        return any(thing in each.values() for each in (self.obstacles, self.terrain, self.doors))

    def let_go(self) -> None:
        """Keeps no mesh or grid that nobody else holds."""
        self.pathfinders.let_go()
        self.views.forget()

    def _new_scene(self, level: Level, before: Scene | None, added_links: list[Link]) -> Scene:
        links = [*[self.overrides.own(link) for link in level.links], *added_links]
        scene = Scene(level, before, links, self.shared.lock, self.shared.names)
        for patch, terrain in zip(scene.terrain, level.terrain, strict=True):
            patch.owner = weakref.ref(terrain)
        return scene
