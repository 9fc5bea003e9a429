"""AtlasPlan: the levels, links and ramps that many Tiled maps make."""

from __future__ import annotations

import functools
import reprlib
from collections.abc import Mapping
from typing import NamedTuple

import shapely

from ..features import plain_name
from ..level import Level
from .affine import stretch
from .assembly import Hitbox, assemble, with_places
from .choices import Choices
from .exits import ExitReader, Exits, Fault, Passage, described
from .files import FilePath, Source, project_path
from .folders import read_members
from .limits import place
from .links import read_link, target_id
from .loader import as_hitbox, as_scale, sort
from .model import Document
from .storeys import Ramp, split

#: In tiles. An atlas moves a link's end this far out of a wall.
_REACH = 2


class AtlasPlan(NamedTuple):
    """What an atlas is made of. The storeys of its ramps have their names in the atlas."""

    levels: dict[str, Level]
    passages: list[Passage]
    ramps: list[Ramp]
    #: The exits and ramps that lead nowhere.
    faults: list[Fault]

    @property
    def warnings(self) -> tuple[str, ...]:
        """Those of the maps' reports, each once."""
        places: list[str | None] = [f'map "{name}"' for name in self.levels]
        return with_places(places, [level.report.warnings for level in self.levels.values()])


def plan_atlas(
    source: Source,
    choices: Choices,
    scale: float,
    hitbox: Hitbox | None,
    project: FilePath | None,
    exits: Exits | None,
) -> AtlasPlan:
    """Reads the maps. A map's lowest storey has the map's name, and each other has one such as "town:deck"."""
    scale, hitbox = as_scale(scale), as_hitbox(hitbox)
    if not (exits is None or callable(exits)):
        raise TypeError(f"exits must be a function of (map_name, map_object), not {reprlib.repr(exits)}")
    members = read_members(source, project_path(project))
    with place("the atlas"):
        choices.check([document for member in members.values() for document in member.maps.documents])
    documents: dict[tuple[str, str], list[Document]] = {}
    ramps: list[Ramp] = []
    for file, member in members.items():
        with place(member.file):
            storeys = split(member.maps.documents)
        names = {each: f"{file}:{each}" if number else file for number, each in enumerate(storeys.documents)}
        documents |= {(file, names[each]): some for each, some in storeys.documents.items()}
        ramps += [
            Ramp((names[first], names[second]), stretch(scale, scale).shape(shape), name)
            for (first, second), shape, name in storeys.ramps
        ]
    all_parts = sort([(str(members[file].file), some) for (file, _), some in documents.items()], choices)
    by_file: dict[str, dict[str, Level]] = {file: {} for file in members}
    for (file, name), parts in zip(documents, all_parts, strict=True):
        is_exit = exits and functools.partial(exits, name)
        with place(members[file].file):
            by_file[file][name] = assemble(parts, members[file].maps.properties, scale, hitbox, is_exit)
    reader = ExitReader(by_file, exits, scale)
    passages = reader.passages + [_as_passage(ramp) for ramp in ramps if not ramp.shape.area]
    for file, levels in by_file.items():
        with place(members[file].file):
            passages += _links_between(levels, scale) if len(levels) > 1 else []
    plan = AtlasPlan(
        {name: level for some in by_file.values() for name, level in some.items()},
        passages,
        [],
        reader.faults,
    )
    for ramp in (ramp for ramp in ramps if ramp.shape.area):
        first, second = (plan.levels[name].walkable.intersection(ramp.shape) for name in ramp.storeys)
        if first.buffer(0).intersection(second.buffer(0)).area:
            plan.ramps.append(ramp)
        else:
            x, y = ramp.shape.centroid.coords[0]
            reason = f'is covered by walls, here or in "{ramp.storeys[1]}"'
            plan.faults.append(Fault(ramp.storeys[0], f"the ramp at ({x:g}, {y:g})", reason))
    return plan


def reach_of(level: Level) -> float:
    """How far from the floor a link's end may lie."""
    return _REACH * max(level.tile_size or (0,))


def _as_passage(stairs: Ramp) -> Passage:
    """Stairs that are a point, or a line from one storey to the other."""
    (x, y), (u, v) = shapely.get_coordinates(stairs.shape)[[0, -1]].tolist()
    first, second = stairs.storeys
    source = f'stairs "{stairs.name}"' if stairs.name else "stairs"
    return Passage((first, (x, y)), (second, (u, v)), stairs.shape.length, True, stairs.name, source)


def _links_between(storeys: Mapping[str, Level], scale: float) -> list[Passage]:
    """The objects of class `link` that point at an object on another storey."""
    found = {(item.map, item.id): (name, item) for name, level in storeys.items() for item in level.objects}
    passages = []
    for here, item in found.values():
        target = (
            found.get((item.map, target_id(item) or -1)) if plain_name(item.class_name) == "link" else None
        )
        if target and target[0] != here and (link := read_link(item, {target[1].id: target[1]}, scale)):
            ends = (here, item.position), (target[0], target[1].position)
            passages.append(Passage(*ends, link.cost, link.two_way, link.name, described(item, "link")))
    return passages
