"""Writes a zone as plain data: what the game has said, and nothing that can be worked out again."""

from __future__ import annotations

import math
from typing import Any

from ...features import Link
from ...scene.body_outline import BodyOutline
from ...storage.plain_data import FORMAT, write_area, write_text, write_value
from ..matching import Mark, Place
from ..overrides import Overrides
from ..placed import PlacedDoor, PlacedObstacle, PlacedTerrain, stacked
from ..zone import Shared, Zone


def write_shared(shared: Shared, bodies: list[BodyOutline]) -> dict[str, Any]:
    """What a save has once, however many maps it has. `bodies` are those that it prepares for."""
    scheduler, (terrain_names, door_names) = shared.scheduler, shared.names
    return {
        "format": FORMAT,
        "budget_ms": scheduler.budget_ms,
        "budget_steps": scheduler.budget_steps,
        "radii": [body.radius for body in bodies if body.size is None],
        "sizes": [list(body.size) for body in bodies if body.size is not None],
        "ids": shared.ids.count,
        "terrain_names": [write_text(name) for name in sorted(terrain_names)],
        "door_names": [write_text(name) for name in sorted(door_names)],
    }


def write_zone(zone: Zone) -> dict[str, Any]:
    """The edits of one map."""
    scene, overrides = zone.scene, zone.overrides
    changed = overrides.removables.saved_rows()
    placed_by_game = [each for each in zone.obstacles if each.has_moved or not each.is_from_map]
    return {
        "floors": [{"shape": write_area(polygon)} for polygon in scene.added_floors],
        "obstacles": [_placed(each) for each in stacked(placed_by_game)],
        "removed_obstacles": [placed.id for _, placed in changed if placed.is_removed],
        "removables": [_removable(mark, placed) for mark, placed in changed],
        "terrain": [_terrain(each) for each in stacked(zone.terrain)],
        "fixtures": [{"id": each.id, "shape": write_area(each.polygon)} for each in zone.fixtures],
        "doors": _doors(zone),
        "links": [
            *[{"id": write_text(link.id), "enabled": link.enabled} for link in overrides.links.present],
            *[_added_link(link) for link in zone.added_links()],
        ],
        "away": _away(overrides),
    }


def _placed(placed: PlacedObstacle | PlacedTerrain) -> dict[str, Any]:
    return {"id": placed.id, "shape": write_area(placed.polygon), "blocks_sight": placed.blocks_sight}


def _terrain(area: PlacedTerrain) -> dict[str, Any]:
    return {
        **_placed(area),
        "name": write_text(area.name),
        "cost": None if area.cost == math.inf else area.cost,
    }


def _removable(mark: Mark, placed: PlacedObstacle) -> dict[str, Any]:
    (box, nth), name = mark
    record = {"id": placed.id, "box": list(box), **_nth(nth)}
    if name is not None:
        record["object"] = write_value(list(name), lambda _: None)
    return record


def _doors(zone: Zone) -> list[dict[str, Any]]:
    places = {door: place for (place, _), door in zone.overrides.doors.rows()}
    records = []
    for door in *[each for each in places if each.is_removed], *zone.doors:
        if door in places:
            record = _map_door(places[door], door)
        else:
            record = {"shape": write_area(door.polygon), "is_open": door.is_open}
        records.append({"name": write_text(door.name), **record})
    return records


def _map_door(place: Place, door: PlacedDoor) -> dict[str, Any]:
    (name, box), nth = place
    record = {"map_name": write_text(name), "box": list(box), **_nth(nth)}
    if door.starts_open:
        record["starts_open"] = True
    return {**record, "is_open": None if door.is_removed else door.is_open}


def _added_link(link: Link) -> dict[str, Any]:
    ends = {"a": list(link.a), "b": list(link.b)}
    return {
        "id": link.id,
        "enabled": link.enabled,
        **ends,
        "cost": link.cost,
        "two_way": link.two_way,
        "name": write_text(link.name),
    }


def _away(overrides: Overrides) -> dict[str, Any]:
    """What the game changed in earlier levels, which a later one may bring back."""
    links: dict[str, list[dict[str, Any]]] = {"links": [], "links_on": []}
    for ((name, a, b), nth), link in overrides.links.away.items():
        if link.is_changed:
            record = {"name": write_text(name), "a": list(a), "b": list(b), **_nth(nth)}
            links["links_on" if link.enabled else "links"].append(record)
    return {
        "obstacles": [
            {"box": list(box), **_nth(nth), "id": None if placed.is_removed else placed.id}
            for (box, nth), placed in overrides.removables.away.items()
        ],
        "doors": [_map_door(place, door) for place, door in overrides.doors.away.items()],
        **links,
    }


def _nth(nth: int) -> dict[str, int]:
    return {"nth": nth} if nth else {}
