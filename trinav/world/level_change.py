"""The method of `World` that gives it another level, and carries the game's edits over to that."""

from __future__ import annotations

import weakref
from typing import Any

from ..crowd.director import Director
from ..features import Link
from ..geometry.polygon import polygon_of
from ..level import Level
from ..scene.scene import Scene, uninterrupted
from ..scheduling.scheduler import Scheduler
from .edits import Doors, Obstacle, Register, TerrainArea
from .ids import WORLD, Ids
from .matching import Absent, door_marks, door_plans, link_marks, match, removable_marks
from .pathfinders import Pathfinders
from .views import Views


class LevelChange:
    """A part of `World`."""

    level: Level
    doors: Doors
    scheduler: Scheduler
    _lock: Any
    _ids: Ids
    _scene: Scene
    _obstacles: Register[Obstacle, None]
    _terrain: Register[TerrainArea, None]
    _pathfinders: Pathfinders
    _views: Views
    _director: Director

    def replace_level(self, level: Level) -> None:
        """Goes on with another level, such as a map that was edited, or the next window of an endless world.

        The agents, their orders and your edits stay. Each agent goes to the nearest floor, and searches again.
        If it raises an error, nothing has changed.
        """
        with self._lock:
            old, scene = self._scene, Scene(level, self._scene)
            rebuilt = self._pathfinders.build_on(scene)
            with uninterrupted():  # nothing above has changed the world, and nothing below can fail
                self._scene, vars(self)["level"] = scene, level
                scene.shared[WORLD] = self
                self._carry_obstacles(old)
                self._carry_doors(old)
                self._carry_links(old)
                self._note_level_terrain()
                for area in sorted(self._terrain, key=lambda area: area._patch.key):
                    area._move_into(scene)
                self._pathfinders.take_over(scene, rebuilt)
                self.scheduler._restart_searches()
                self._views.forget()
                self._director.change_scene(scene)

    def _note_fixtures(self) -> None:
        """Notes what came with the first level, before the game has added anything."""
        self._map_doors = list(self.doors.values())
        self._map_obstacles = list(self._obstacles)
        #: Doors that the game changed, and that the level no longer has: whether each was open, or None if removed.
        self._doors_away = Absent[bool | None]()
        self._obstacles_away = Absent[Obstacle]()
        self._links_away = Absent[Link]()
        self._note_level_terrain()

    def _note_level_terrain(self) -> None:
        """The scene has no other terrain yet."""
        for patch, terrain in zip(self._scene.terrain, self.level.terrain, strict=True):
            patch.owner = weakref.ref(terrain)

    def _carry_obstacles(self, old: Scene) -> None:
        scene, before = self._scene, self._map_obstacles
        marks, old_marks = removable_marks(scene.level), removable_marks(old.level)
        matches, lost = match(old_marks, marks)
        untouched = {
            obstacle
            for obstacle, patch in zip(before, old.removables, strict=True)
            if obstacle._patch is patch and not obstacle.removed
        }
        for index in lost:
            if before[index] in untouched:
                before[index].remove()
            else:
                self._obstacles_away.put(old_marks[index], before[index])
                if not before[index].removed and before[index].id.startswith("map object "):
                    self._ids.number(before[index], "obstacle")  # the next map may use its number
        self._map_obstacles = []
        for was, mark, patch, plan in zip(
            matches, marks, scene.removables, scene.level.removables, strict=True
        ):
            obstacle = self._obstacles_away.take(mark, None) if was is None else before[was]
            if obstacle is None:
                obstacle = Obstacle(scene, patch, self._obstacles, True)
            elif obstacle in untouched:
                obstacle._scene, obstacle._patch = scene, patch
            else:  # the game has removed it, or moved it
                scene.remove_obstacle(patch)
            obstacle._source, obstacle._id = plan.source, ""  # its id follows the level
            patch.owner = weakref.ref(obstacle)
            self._map_obstacles.append(obstacle)
        for obstacle in self._obstacles:
            if obstacle._scene is not scene:
                obstacle._move_into(scene)
        for obstacle in *self._map_obstacles, *self._obstacles_away:
            obstacle._scene = scene  # one that is gone must not keep an old level in memory

    def _carry_doors(self, old: Scene) -> None:
        scene, doors, before = self._scene, self.doors, self._map_doors
        plans, old_plans = door_plans(scene.level), door_plans(old.level)
        marks, old_marks = door_marks(plans), door_marks(old_plans)
        matches, lost = match(old_marks, marks)
        for index in lost:
            door = before[index]
            state = None if door.removed else door.is_open
            if state != old_plans[index].is_open:
                self._doors_away.put(old_marks[index], state)
            door.remove()
        for was, plan in zip(matches, plans, strict=True):
            if was is not None:
                before[was]._polygon = polygon_of(plan.shape)
                before[was]._scene = scene
        doors._scene, doors._numbers = scene, {}
        for door in doors.values():
            door._scene = scene
            if not door.is_open:
                door._patch = None
                door.close()
        given = {plan.name for plan in plans}
        self._map_doors = []
        for was, mark, plan in zip(matches, marks, plans, strict=True):
            if was is None:
                state = self._doors_away.take(mark, plan.is_open)
                door = doors._add(polygon_of(plan.shape), plan.name, bool(state), given)
                if state is None:
                    door.remove()
            self._map_doors.append(door if was is None else before[was])

    def _carry_links(self, old: Scene) -> None:
        scene, before = self._scene, old.level.links
        marks, old_marks = link_marks(scene.level), link_marks(old.level)
        matches, lost = match(old_marks, marks)
        for link in old.links:
            link._watchers.discard(old)
        for index in lost:
            if not before[index].enabled:
                self._links_away.put(old_marks[index], before[index])
        for was, mark, link in zip(matches, marks, scene.level.links, strict=True):
            earlier = self._links_away.take(mark, link) if was is None else before[was]
            if not earlier.enabled:
                link.enabled = False
