"""Reads a save into a world: its settings and its edits. Nothing in a save is trusted."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from .._core.arguments import as_number, as_point
from ..features import Link, as_cost, as_text
from ..geometry.polygon import Polygon, polygon_of
from ..level import Level
from ..scene.query_filter import COVERED
from ..scene.scene import Patch
from ..storage.plain_data import FORMAT, Record, as_flag, as_list, as_whole, read_shape
from .edits import Door, Obstacle, Register, TerrainArea
from .loading_agents import AgentLoader
from .matching import Mark, door_marks, door_plans, match


class Loader:
    """`world` is not set up yet. Nor are `handles`, by id: the objects that a copy of a game refers to."""

    def __init__(self, world: Any, objects: Mapping[str, Any], handles: Mapping[str, Any]) -> None:
        self._world = world
        self._objects = objects
        self._handles = handles
        self._taken: set[str] = set()

    def load(self, level: Level, state: Any) -> None:
        if not isinstance(level, Level):
            raise TypeError(f"level must be a trinav.Level, as load_map() gives, not {type(level).__name__}")
        were_enabled = [link.enabled for link in level.links]
        try:
            with Record(state, "state") as save:
                self._load(level, save)
        except BaseException:  # the level's links are shared with the game that is running
            for link, was_enabled in zip(level.links, were_enabled, strict=True):
                link.enabled = was_enabled
            raise

    def _load(self, level: Level, save: Record) -> None:
        version = save.read("format", as_whole)
        if version > FORMAT:
            raise ValueError(f"its format is {version}, from a newer trinav; this one reads up to {FORMAT}")
        as_number(version, "format", 1)
        links, world = save.records("links"), self._world
        _switch_map_links(level, links)  # first, so that each load begins with the same level
        world._set_up(level, save["budget_ms"], (), save["budget_steps"])
        world._ids.count = save.read("ids", as_whole)
        self._adopt_map_obstacles()
        for record in save.records("floors"):
            with record:
                world._scene.keep_floor(self._area(record))
        self._obstacles(save)
        self._terrain(save)
        self._doors(save)
        self._links(links)
        self._away(save.record("away"))
        scene = world._scene
        for key, known in ("terrain_names", scene.terrain_names), ("door_names", scene.door_names):
            if key in save:
                known.update([as_text(each, f"each of {key}") for each in save.read(key, as_list)])
        for radius in save.read("radii", as_list):
            world._pathfinders.mesh(radius, wait=True)
        AgentLoader(world, self._objects, self._blank).load(save)
        numbers = [as_whole(number, "each of random") for number in save.read("random", as_list)]
        if len(numbers) != 625 or not all(0 <= number < 2**32 for number in numbers):
            raise ValueError("random must be 625 numbers from 0 to 2**32 - 1")
        world._director.services.random.setstate((3, tuple(numbers), None))

    def _blank(self, kind: Any, noun: str, record: Record) -> Any:
        """The object for a record of something that the game added, with its id and nothing else."""
        its_id, ids = record.read("id", as_text), self._world._ids
        if not re.fullmatch(f"{noun} [0-9]+", its_id) or _number(its_id) > ids.count:
            raise ValueError(f"id must be {noun!r} and a number up to {ids.count}, not {its_id!r}")
        if its_id in self._taken:
            raise ValueError(f"the id {its_id!r} is used twice")
        self._taken.add(its_id)
        thing = self._handles.get(its_id) or kind.__new__(kind)
        ids.name(thing, its_id)
        return thing

    def _area(self, record: Record) -> Polygon:
        polygon: Polygon = self._world._scene.reader.read(record.read("shape", read_shape), "shape")
        return polygon

    def _adopt_map_obstacles(self) -> None:
        """Puts the copied game's handles in the place of those that the new world made for itself."""
        world = self._world
        for index, made in enumerate(world._map_obstacles if self._handles else ()):
            handle = self._handles.get(made.id, made)
            world._map_obstacles[index] = handle
            vars(handle).update(vars(made))
            handle._own(made._patch)
            world._obstacles[handle] = world._obstacles.pop(made)

    def _obstacles(self, save: Record) -> None:
        world, records = self._world, save.records("obstacles")
        removed = [
            as_text(each, "each of removed_obstacles") for each in save.read("removed_obstacles", as_list)
        ]
        on_map = {each.id: each for each in world.obstacles}
        for its_id in removed:
            if its_id in on_map:
                on_map[its_id].remove()
        for record in records:
            with record:
                its_id, polygon = record.read("id", as_text), self._area(record)
                blocks_sight = record.read("blocks_sight", as_flag)
                if its_id in on_map:
                    on_map[its_id].move_to(polygon.geometry)
                    continue
                if its_id.startswith("map "):  # the game moved it, so it stays though the map has lost it
                    obstacle = self._handles.get(its_id) or Obstacle.__new__(Obstacle)
                    world._ids.name(obstacle, its_id)
                else:
                    obstacle = self._blank(Obstacle, "obstacle", record)
                Obstacle.__init__(obstacle, world._scene, polygon, world._obstacles, blocks_sight)
        _sort_by_age(world._obstacles)

    def _terrain(self, save: Record) -> None:
        world = self._world
        for record in save.records("terrain"):
            with record:
                area, polygon = self._blank(TerrainArea, "terrain", record), self._area(record)
                name, cost = record.read("name", as_text), record.read("cost", as_cost)
                TerrainArea.__init__(area, world._scene, polygon, world._terrain, name, cost)
        _sort_by_age(world._terrain)

    def _doors(self, save: Record) -> None:
        """Makes them all anew, because a door keeps the name that it had in the saved world."""
        world, records, plans = self._world, save.records("doors"), door_plans(self._world.level)
        for door in world._map_doors:
            door.remove()
        on_map = [record for record in records if "shape" not in record]
        matches, _ = match([_door_mark(record) for record in on_map], door_marks(plans))
        plan_of = {on_map[was]: plan for was, plan in zip(matches, plans, strict=True) if was is not None}
        made = {}
        for record in records:
            with record:
                if record in plan_of:
                    made[record] = self._door(record, polygon_of(plan_of[record].shape))
                elif "shape" in record:
                    self._door(record, self._area(record))
        given = {plan.name for plan in plans}
        world._map_doors = [
            world.doors._add(polygon_of(plan.shape), plan.name, plan.is_open, given)
            if was is None
            else made[on_map[was]]
            for was, plan in zip(matches, plans, strict=True)
        ]

    def _door(self, record: Record, polygon: Polygon) -> Door:
        name, is_open, doors = record.read("name", as_text), _door_state(record), self._world.doors._doors
        if name in doors:
            raise ValueError(f"the name {name!r} is used twice")
        door: Door = (is_open is not None and self._handles.get(f"door {name}")) or Door.__new__(Door)
        Door.__init__(door, self._world._scene, name, polygon, doors)
        if is_open is None:
            door.remove()
        elif not is_open:
            door.close()
        return door

    def _away(self, away: Record) -> None:
        world = self._world
        for record in away.records("obstacles"):
            with record:
                box = record.read("box", _as_box)
                if record["id"] is None:
                    polygon = world._scene.reader.read((*box[:2], box[2] - box[0], box[3] - box[1]), "box")
                    obstacle = Obstacle(world._scene, Patch(0, polygon, COVERED), Register(), True)
                    obstacle.remove()
                elif not isinstance(obstacle := world._ids.things.get(record["id"]), Obstacle):
                    continue  # this map has it
                world._obstacles_away.put(Mark(box, None), obstacle)
        for record in away.records("doors"):
            with record:
                world._doors_away.put(_door_mark(record), _door_state(record))
        for record in away.records("links"):
            with record:
                link = Link(record.read("a", as_point), record.read("b", as_point), name=record["name"])
                link.enabled = False
                world._links_away.put(Mark((link.name, link.a, link.b), None), link)

    def _links(self, records: list[Record]) -> None:
        for record in records:
            with record:
                if not record["id"].startswith("map "):
                    link = self._blank(Link, "link", record)
                    if record["id"] not in self._handles:
                        ends, two_way = (record["a"], record["b"]), record.read("two_way", as_flag)
                        Link.__init__(link, *ends, record["cost"], two_way, record["name"])
                    link._is_added, link.enabled = True, record["enabled"]
                    self._world._scene.add_link(link)


def _switch_map_links(level: Level, records: list[Record]) -> None:
    on_map: dict[str, list[Link]] = {}
    for link in level.links:
        on_map.setdefault(link.id, []).append(link)
    for record in records:
        with record:
            its_id, is_enabled = record.read("id", as_text), record.read("enabled", as_flag)
            if on_map.get(its_id):
                on_map[its_id].pop(0).enabled = is_enabled


def _as_box(value: Any, name: str) -> tuple[float, ...]:
    if len(as_list(value, name)) != 4:
        raise ValueError(f"{name} must be four numbers: left, top, right and bottom")
    return tuple([as_number(edge, name) for edge in value])


def _door_mark(record: Record) -> Mark:
    with record:
        name = record.read("map_name", as_text)
        return Mark((name, record.read("box", _as_box)), name or None)


def _door_state(record: Record) -> bool | None:
    """Whether it is open, or None if it was removed."""
    return None if record["is_open"] is None else record.read("is_open", as_flag)


def _number(its_id: str) -> int:
    return int(its_id.rpartition(" ")[2])


def _sort_by_age(register: dict[Any, None]) -> None:
    """A save lists them from bottom to top, and a world lists them in the order of adding."""
    added = [thing for thing in register if not thing.id.startswith("map ")]
    for thing in sorted(added, key=lambda thing: _number(thing.id)):
        register[thing] = register.pop(thing)
