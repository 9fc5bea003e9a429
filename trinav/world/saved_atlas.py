"""Writes an atlas as plain data, and reads it again. Each map's part is as in a saved world."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._core.arguments import as_number, as_point
from .._core.handle import WORLD, blank
from ..crowd.saving import CrowdReader, CrowdWriter
from ..geometry.shapes import as_area
from ..level import Level
from ..routing.gates import AtlasLink, Gate, Ramp
from ..storage.plain_data import (
    Names,
    Record,
    as_flag,
    as_list,
    read_shape,
    read_text,
    write_geometry,
    write_text,
)
from .maps import Maps
from .saving.reading import Loader, ZoneLoader
from .saving.writing import write_shared, write_zone
from .world import World


def write_atlas(maps: Maps, names: Names) -> dict[str, Any]:
    """The whole save."""
    gates = maps.travel.network.gates.values()
    return {
        **write_shared(maps.shared, maps.bodies),
        "maps": [{"name": write_text(name), **write_zone(zone)} for name, zone in maps.zones.items()],
        "removed_maps": [write_text(name) for name in sorted(maps.removed)],
        "map_links": [_link(gate) for gate in gates if isinstance(gate, AtlasLink)],
        "ramps": [_ramp(gate) for gate in gates if isinstance(gate, Ramp)],
        **CrowdWriter(maps.director.commons, maps.travel.members, names, maps.find).write(),
    }


def read_atlas(
    atlas: object,
    levels: dict[str, Level],
    state: Any,
    objects: Mapping[str, Any],
    handles: Mapping[str | None, Mapping[str, Any]] | None,
) -> Maps:
    """`handles` is what a copy of a game holds of the atlas, as `Maps.handles` gave it."""
    with Record(state, "state") as save:
        if "maps" not in save and "obstacles" in save:
            raise ValueError("it is the save of one world; open it with World.load()")
        loader = Loader(save, None if handles is None else handles[None])
        maps = Maps(atlas, loader.shared, loader.radii, loader.sizes)
        for record in save.records("maps"):
            with record:
                name = record.read("name", read_text)
                if name not in levels or name in maps.zones:
                    cause = "twice" if name in levels else "which is not among the levels that were given"
                    raise ValueError(f"it has the map {name!r}, {cause}")
                held = None if handles is None else handles[name]
                zone = ZoneLoader(record, levels[name], loader, held).read_zone()
                maps.take_in(name, zone, blank(World) if held is None else held[WORLD])
        removed = {read_text(each, "each of removed_maps") for each in save.read("removed_maps", as_list)}
        maps.removed = removed - maps.zones.keys()
        for name in [name for name in levels if name not in maps.zones and name not in removed]:
            maps.add(name, levels[name])
        for key, noun, read in ("map_links", "link", _read_link), ("ramps", "ramp", _read_ramp):
            for record in save.records(key):
                with record:
                    its_id = loader.numbered_id(record, noun)
                    maps.add_gate(loader.handles.get(its_id) or read(record), its_id)

        def crowd_of(record: Record) -> Any:
            return maps.travel.crowds[maps.travel.network.map(record.read("map", read_text)).name]

        CrowdReader(maps.director.commons, crowd_of, objects, loader.blank_agent, maps.find).read(save)
    return maps


def _link(link: AtlasLink) -> dict[str, Any]:
    ends = {
        key: {"map": write_text(end.map), "point": list(end.point)}
        for key, end in (("a", link.a), ("b", link.b))
    }
    fields = {
        "cost": link.cost,
        "two_way": link.two_way,
        "name": write_text(link.name),
        "enabled": link.enabled,
    }
    return {"id": link.id, **ends, **fields}


def _read_link(record: Record) -> Gate:
    ends = []
    for key in "a", "b":
        with record.record(key) as end:
            ends.append((end.read("map", read_text), end.read("point", as_point)))
    cost, name = record.read("cost", as_number, 0), record.read("name", read_text)
    link = AtlasLink(ends[0], ends[1], cost, record.read("two_way", as_flag), name)
    link.enabled = record.read("enabled", as_flag)
    return link


def _ramp(ramp: Ramp) -> dict[str, Any]:
    return {
        "id": ramp.id,
        "maps": [write_text(name) for name in ramp.maps],
        "shape": write_geometry(ramp.shape),
    }


def _read_ramp(record: Record) -> Gate:
    names = [read_text(each, "each of maps") for each in record.read("maps", as_list)]
    shape = as_area(record.read("shape", read_shape), "shape")
    if len(set(names)) != 2 or len(names) != 2 or shape.is_empty:
        raise ValueError("a ramp needs two different maps, and an area")
    return Ramp((names[0], names[1]), shape)
