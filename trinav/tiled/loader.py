"""load_map: from a Tiled file to a Level."""

from __future__ import annotations

import dataclasses
import reprlib
import warnings
from collections.abc import Sequence

from .._core.arguments import as_number
from ..errors import MapWarning
from ..level import Level
from . import limits
from .assembly import Hitbox, assemble
from .cells import Region
from .choices import Choices, Collision, Names, View
from .files import FilePath, Source, path_of, project_path
from .folders import read_neighbours
from .limits import place
from .model import Document
from .parts import Parts
from .reader import Reading
from .side_hint import HINT, ground_layers, looks_like_a_side_view
from .storeys import as_storey, split
from .worlds import read_maps

_LEAST_SCALE, _MOST_SCALE = 1e-6, 1e6
#: Room for a tall body and its jump.
_SKY_ROWS = 16


def load_map(
    source: Source,
    collision: Collision = None,
    scale: float = 1,
    *,
    block: Names = (),
    ignore: Names = (),
    removable: Names = (),
    floor: Names = (),
    hitbox: Hitbox | None = None,
    project: FilePath | None = None,
    storey: str | int | None = None,
    view: View = None,
    platforms: Names = (),
    ladders: Names = (),
    hazards: Names = (),
) -> Level:
    """Reads a Tiled map. `source` is its path, or a `pytmx.TiledMap` with any changes that the game has made.

    The path of a `.world` file gives all its maps as one level.

    What blocks is found from the usual marks, such as a layer named "Collision" or tiles with collision
    shapes; `print(level.report)` shows what was found. `block` names more layers, classes, objects or properties
    that block, and `ignore` names some that do not. `collision` replaces the marks: it is a list of the layers
    that block, or a function `(layer, name, class_name, properties)` that is shown each tile and object, and says
    whether it blocks. `floor` names the layers outside which nobody walks. `scale` multiplies every coordinate.
    A name that this map lacks is an error, unless another map in its folder has it.

    `hitbox` is shown the `MapObject` of each object that blocks. It gives the shape to block by, or None to keep
    the map's. What blocks on the layers that `removable` names becomes obstacles, which a `World` can remove one
    by one. Where nothing on such a layer is marked, all of it blocks.

    `project` is the `.tiled-project` file with the classes' defaults. Without it, the nearest one is used.
    Of a map with storeys, `storey` names the one to load; the default is the lowest.

    `view="side"` reads the map as platformers mark it. `platforms`, `ladders` and `hazards` then name more layers,
    classes, objects or properties that are one-way platforms, are climbed, or must not be touched.

    Raises MapError for a map that cannot be used, and gives a MapWarning where it is not clear what blocks.
    """
    file = path_of(source)
    choices = Choices(
        collision,
        block,
        ignore,
        removable,
        floor,
        view=view,
        platforms=platforms,
        ladders=ladders,
        hazards=hazards,
    )
    scale, hitbox, storey = as_scale(scale), as_hitbox(hitbox), as_storey(storey)
    with place(file):
        maps = read_maps(source, Reading(project_path(project)))
        documents = split(maps.documents).named(storey)
        choices.check(maps.documents, read_neighbours(file, project_path(project)))
        (parts,) = sort([(None, documents)], choices)
        parts[0].log.notes += choices.notes
        for message in choices.warnings:
            parts[0].log.warn(message)
        level = assemble(parts, maps.properties, scale, hitbox)
    for message in level.report.warnings:
        warnings.warn(f"{file}: {message}", MapWarning, stacklevel=2)
    return level


def as_scale(scale: float) -> float:
    """The `scale` argument, checked."""
    scale = as_number(scale, "scale", 0, False)
    if not _LEAST_SCALE <= scale <= _MOST_SCALE:
        raise ValueError(f"scale must be from {_LEAST_SCALE:g} to {_MOST_SCALE:g}, not {scale:g}")
    return scale


def as_hitbox(hitbox: Hitbox | None) -> Hitbox | None:
    """The `hitbox` argument, checked."""
    if not (hitbox is None or callable(hitbox)):
        raise TypeError(
            f"hitbox must be a function that takes a map object and gives a shape, not {reprlib.repr(hitbox)}"
        )
    return hitbox


def sort(levels: Sequence[tuple[str | None, list[Document]]], choices: Choices) -> list[list[Parts]]:
    """The parts of the maps of each level, given its name for errors. One map of them all is enough to have marks."""
    sorted_levels = [_parts_of(name, documents, choices) for name, documents in levels]
    used = {name for maps in sorted_levels for parts in maps for name in parts.used_removable}
    if unmarked := choices.removable.keys() - used - choices.ignore.keys() - choices.block.keys():
        choices.block |= {plain: choices.removable[plain] for plain in unmarked}
        sorted_levels = [_parts_of(name, documents, choices) for name, documents in levels]
    if not any(parts.log.has_marks() for maps in sorted_levels for parts in maps):
        name, (document, *_) = levels[0]
        with place(name), place(document.place):
            hint = _hint(document, choices)
            raise sorted_levels[0][0].log.refusal(document.layers, document.project_warnings, hint)
    return sorted_levels


def _parts_of(name: str | None, documents: list[Document], choices: Choices) -> list[Parts]:
    maps, vertices = [], limits.Quota(limits.SHAPE_VERTICES, "vertices in shapes")
    for document in map(_with_sky, documents) if choices.view == "side" else documents:
        with place(name), place(document.place):
            parts = Parts(document, choices, vertices)
            if parts.fixtures.needs_ground and choices.uses_marks and not parts.has_ground():
                parts = Parts(document, choices, vertices, are_platforms_solid=True)
        if hint := _hint(document, choices):
            # A caller who has said what blocks, the ground included, may want the map for things that fly.
            is_settled = (
                parts.log.blocks(each) or choices.mark(each.name) for each in ground_layers(document)
            )
            is_known = not choices.uses_marks or (choices.block and all(is_settled))
            (parts.log.notes.append if is_known else parts.log.warn)(hint)
        maps.append(parts)
    return maps


def _with_sky(document: Document) -> Document:
    """An infinite map ends at its highest tile, which would leave no room to stand there."""
    column, row, width, height = document.region
    if not (document.is_infinite and document.region.size):
        return document
    return dataclasses.replace(document, region=Region(column, row - _SKY_ROWS, width, height + _SKY_ROWS))


def _hint(document: Document, choices: Choices) -> str | None:
    return HINT if choices.view is None and looks_like_a_side_view(document) else None
