"""Reads a save into a zone: its settings and its edits. Nothing in a save is trusted."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Mapping
from typing import Any, TypeVar

from ..._core.arguments import as_number, as_point
from ..._core.handle import Handle, blank
from ...features import Link, WorldLink, as_cost
from ...geometry.polygon import Polygon
from ...level import Level
from ...storage.plain_data import (
    FORMAT,
    Record,
    as_flag,
    as_list,
    as_whole,
    read_shape,
    read_text,
    read_value,
)
from ..edits import Door, Obstacle, TerrainArea, fixture_handle
from ..matching import Mark, Place, RemovableMarks, link_key, link_marks, named_marks
from ..overrides import NOWHERE, remembered_door
from ..pickling import away_key
from ..placed import PlacedDoor, PlacedFixture, PlacedObstacle, PlacedTerrain, Register
from ..zone import Shared, Zone

_Handle = TypeVar("_Handle", bound=Handle)
_MAP_LINK = re.compile(r"map link ([^ ,]+),([^ ,]+),([^ ,]+),([^ ,]+),[^ ,]+ <?->(?: (.*))?", re.DOTALL)
#: No game counts so many ids, and one that goes on from here still has numbers that `numbered_id` takes.
_MOST_IDS = 10**15


class Loader:
    """Reads what a save has once. A copy of a game brings `handles`: what it holds, by id, yet to be set up."""

    def __init__(self, save: Record, handles: Mapping[str, Any] | None) -> None:
        version = save.read("format", as_whole)
        if version > FORMAT:
            raise ValueError(f"its format is {version}, from a newer trinav; this one reads up to {FORMAT}")
        as_number(version, "format", 1)
        self.handles = handles or {}
        self.radii, self.sizes = (
            save.read("radii", as_list),
            save.read("sizes", as_list) if "sizes" in save else [],
        )
        self.shared = Shared(save["budget_ms"], save["budget_steps"])
        self._ids, self._taken = self.shared.ids, set[str]()
        self._ids.count = save.read("ids", as_whole)
        if not 0 <= self._ids.count <= _MOST_IDS:
            raise ValueError(f"ids must be from 0 to {_MOST_IDS}")
        for key, known in zip(("terrain_names", "door_names"), self.shared.names, strict=True):
            if key in save:
                known.update([read_text(each, f"each of {key}") for each in save.read(key, as_list)])

    def blank_agent(self, kind: type[_Handle], record: Record) -> _Handle:
        """The object that is to become a record's agent, with its id and nothing else."""
        its_id = self.numbered_id(record, "agent")
        agent: _Handle = self.handles.get(its_id) or blank(kind)
        self._ids.name(agent, its_id)
        return agent

    def numbered_id(self, record: Record, noun: str) -> str:
        its_id, count = record.read("id", read_text), self._ids.count
        if not re.fullmatch(f"{noun} [0-9]{{1,16}}", its_id) or int(its_id.removeprefix(noun)) > count:
            raise ValueError(f"id must be {noun!r} and a number up to {count}, not {its_id!r}")
        return _take(self._taken, its_id)


class ZoneLoader:
    """Reads the edits of one map. `handles` is as for `Loader`, and has that map's."""

    def __init__(self, save: Record, level: Level, loader: Loader, handles: Mapping[str, Any] | None) -> None:
        self._save, self._numbered_id, shared = save, loader.numbered_id, loader.shared
        self._is_copy = handles is not None
        self._handles = handles or {}
        self._taken: set[str] = set()
        self._ids = shared.ids
        links = {key: each for key, each in self._handles.items() if isinstance(each, WorldLink)}
        #: Those for the level's links, in order. A pickle from 0.2.0 has none.
        self._copied_links = [link for key, link in links.items() if key.startswith("level link ")]
        self._zone = Zone(level, shared, list(links.values()))

    def read_zone(self) -> Zone:
        save, zone, away = self._save, self._zone, self._save.record("away")
        for record in save.records("floors"):
            with record:
                zone.scene.keep_floor(self._area(record))
        self._read_removables(self._read_obstacles(), away)
        self._read_terrain()
        self._read_fixtures()
        self._read_doors(away)
        with zone.scene.switching_links():
            self._read_links(away)
        zone.place_edits()
        # A save lists them from bottom to top. A world lists the map's, and then the others in the order of adding.
        on_map = [each for each in zone.overrides.removables.present if not each.is_removed]
        added = sorted(zone.obstacles.keys() - on_map, key=_age)
        self._list(zone.obstacles, on_map + added)
        self._list(zone.terrain, sorted(zone.terrain, key=_age))
        self._list(zone.doors, list(zone.doors))
        self._list(zone.fixtures, list(zone.fixtures))
        numbered: list[Handle] = [*[zone.obstacles[each] for each in added], *zone.terrain.values()]
        for handle in *numbered, *zone.fixtures.values():
            self._ids.add(handle)
        return zone

    def _list(self, register: Register[Any, Any], in_order: list[Any]) -> None:
        """Puts them in that order, each with the handle that a copy of a game has for it."""
        for placed in in_order:
            handle = register[placed] = register.pop(placed)
            if self._handles and (held := self._handles.get(placed.id)) is not None:
                type(handle).__init__(held, placed)
                register.add(placed, held)

    def _area(self, record: Record) -> Polygon:
        return self._zone.scene.reader.read(record.read("shape", read_shape), "shape")

    def _read_obstacles(self) -> dict[str, PlacedObstacle]:
        """Gives them by id, with those of the map's that were removed."""
        zone, obstacles = self._zone, {}
        for each in self._save.read("removed_obstacles", as_list):
            obstacles[read_text(each, "each of removed_obstacles")] = _removed_obstacle()
        for record in self._save.records("obstacles"):
            with record:
                its_id = record.read("id", read_text)
                _take(self._taken, its_id) if its_id.startswith("map ") else self._numbered_id(
                    record, "obstacle"
                )
                placed = PlacedObstacle(self._area(record), its_id, record.read("blocks_sight", as_flag))
                placed.has_moved = True
                zone.obstacles.add(placed, Obstacle(placed))
                placed.place(zone.scene)
                obstacles[its_id] = placed
        return obstacles

    def _read_removables(self, obstacles: dict[str, PlacedObstacle], away: Record) -> None:
        table, places = self._zone.overrides.removables, _Places()
        for record in away.records("obstacles"):
            with record:
                is_removed = record["id"] is None
                placed = (
                    _removed_obstacle() if is_removed else obstacles.pop(record.read("id", read_text), None)
                )
                if placed is not None:
                    table.away[places.of(record, record.read("box", _as_box))] = placed
        marks: dict[str, Mark] = {}
        for record in self._save.records("removables") if "removables" in self._save else ():
            with record:
                name = tuple(read_value(record.read("object", as_list), {})) if "object" in record else None
                hash(name)
                marks[record.read("id", read_text)] = _Places().of(record, record.read("box", _as_box)), name
        if any(its_id.startswith("map ") and its_id not in marks for its_id in obstacles):
            marks = self._marks_by_id() | marks
        present = [its_id for its_id in obstacles if its_id in marks]
        table.fill([obstacles[its_id] for its_id in present], lambda: [marks[its_id] for its_id in present])

    def _marks_by_id(self) -> dict[str, Mark]:
        """Those of the level. A save from 0.2.0 has only the ids of the removables that were changed."""
        marks = RemovableMarks(self._zone.scene)
        return {marks.id_of(index): mark for index, mark in enumerate(marks())}

    def _read_terrain(self) -> None:
        for record in self._save.records("terrain"):
            with record:
                its_id, name = self._numbered_id(record, "terrain"), record.read("name", read_text)
                cost, hides = record.read("cost", as_cost), _flag(record, "blocks_sight")
                placed = PlacedTerrain(self._area(record), its_id, name, cost, hides)
                self._zone.terrain.add(placed, TerrainArea(placed))
                placed.place(self._zone.scene)

    def _read_fixtures(self) -> None:
        for record in self._save.records("fixtures") if "fixtures" in self._save else ():
            with record:
                noun = "ladder" if record.read("id", read_text).startswith("ladder") else "platform"
                placed = PlacedFixture(self._area(record), self._numbered_id(record, noun), noun)
                self._zone.fixtures.add(placed, fixture_handle(placed))

    def _read_doors(self, away: Record) -> None:
        """A door keeps the name that it had in the saved world."""
        register, table, places = self._zone.doors, self._zone.overrides.doors, _Places()
        on_map: list[tuple[Place, PlacedDoor]] = []
        for record in self._save.records("doors"):
            with record:
                door = _door(record)
                door.name = record.read("name", read_text)
                if not door.name or (door.name in register.by_name and not door.is_removed):
                    raise ValueError(f"the name {door.name!r} is empty, or is used twice")
                if "shape" in record:
                    door.polygon = self._area(record)
                else:
                    on_map.append((places.of(record, _door_key(record)), door))
                if not door.is_removed:
                    register.add(door, Door(door))
        names = [name for _, name in named_marks([key for (key, _), _ in on_map])]
        marks = [(place, name) for (place, _), name in zip(on_map, names, strict=True)]
        table.fill([door for _, door in on_map], marks.copy)
        places = _Places()
        for record in away.records("doors"):
            with record:
                table.away[places.of(record, _door_key(record))] = _door(record)

    def _read_links(self, away: Record) -> None:
        zone, table, on_map = self._zone, self._zone.overrides.links, []
        for record in self._save.records("links"):
            with record:
                its_id, is_on = record.read("id", read_text), record.read("enabled", as_flag)
                if its_id.startswith("map "):
                    on_map.append(_switched(_map_link(its_id), is_on))
                    continue
                link = self._handles.get(self._numbered_id(record, "link"))
                if not isinstance(link, Link):
                    ends, two_way = (record["a"], record["b"]), record.read("two_way", as_flag)
                    link = Link(*ends, record["cost"], two_way, record.read("name", read_text))
                link.enabled = is_on
                zone.add_link(link, its_id)
        if self._is_copy:  # its links came with it, and may still follow those of its level
            on_map = self._copied_links or [zone.overrides.own(link) for link in zone.scene.level.links]
        table.fill(on_map, link_marks(on_map).copy)
        places = _Places()
        for key in "links", "links_on":
            for record in away.records(key) if key == "links" or key in away else ():
                with record:
                    ends = record.read("a", as_point), record.read("b", as_point)
                    link = Link(*ends, name=record.read("name", read_text))
                    place = places.of(record, link_key(link))
                    held = self._handles.get(away_key(place))
                    table.away[place] = (
                        held if isinstance(held, WorldLink) else _switched(link, key == "links_on")
                    )


class _Places:
    """Reads places. Those that lie just where another does are counted here, if the save has no `nth` for them."""

    def __init__(self) -> None:
        self._counts: Counter[Hashable] = Counter()

    def of(self, record: Record, key: Hashable) -> Place:
        if "nth" in record:
            return key, record.read("nth", as_whole)
        self._counts[key] += 1
        return key, self._counts[key] - 1


def _removed_obstacle() -> PlacedObstacle:
    placed = PlacedObstacle(NOWHERE)
    placed.remove()
    return placed


def _door(record: Record) -> PlacedDoor:
    door = remembered_door(None if record["is_open"] is None else record.read("is_open", as_flag))
    door.starts_open = _flag(record, "starts_open")
    return door


def _door_key(record: Record) -> Hashable:
    return record.read("map_name", read_text), record.read("box", _as_box)


def _map_link(its_id: str) -> Link:
    """Its id holds all that it is matched by."""
    if (parts := _MAP_LINK.fullmatch(its_id)) is None:
        raise ValueError(f"{its_id!r} is not the id of a link")
    a_x, a_y, b_x, b_y = map(float, parts.groups()[:4])
    return Link((a_x, a_y), (b_x, b_y), name=parts[5] or "")


def _switched(link: Link, is_on: bool) -> WorldLink:
    own = WorldLink(link)
    own.enabled = is_on
    return own


def _flag(record: Record, key: str) -> bool:
    return key in record and record.read(key, as_flag)


def _as_box(value: Any, name: str) -> tuple[float, ...]:
    if len(as_list(value, name)) != 4:
        raise ValueError(f"{name} must be four numbers: left, top, right and bottom")
    return tuple([as_number(edge, name) for edge in value])


def _age(placed: PlacedObstacle | PlacedTerrain) -> tuple[int, str]:
    return 0 if placed.id.startswith("map ") else int(placed.id.rpartition(" ")[2]), placed.id


def _take(taken: set[str], its_id: str) -> str:
    if its_id in taken:
        raise ValueError(f"the id {its_id!r} is used twice")
    taken.add(its_id)
    return its_id
