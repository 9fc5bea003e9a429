"""load_map: from a Tiled file to a Level."""

from __future__ import annotations

import reprlib
import warnings

from .._core.arguments import as_number
from ..errors import MapWarning
from ..level import Level
from . import limits
from .assembly import Hitbox, assemble
from .choices import Choices, Collision, Names
from .files import FilePath, Source, path_of, project_path
from .limits import place
from .model import Document
from .parts import Parts
from .worlds import read_maps

_LEAST_SCALE, _MOST_SCALE = 1e-6, 1e6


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
) -> Level:
    """Reads a Tiled map. `source` is its path, or a `pytmx.TiledMap` with any changes that the game has made.

    The path of a `.world` file gives all its maps as one level.

    What blocks is found from the usual marks, such as a layer named "Collision" or tiles with collision
    shapes; `print(level.report)` shows what was found. `block` names more layers, classes, objects or properties
    that block, and `ignore` names some that do not. `collision` replaces the marks: it is a list of the layers
    that block, or a function `(layer, name, class_name, properties)` that is shown each tile and object, and says
    whether it blocks. `floor` names the layers outside which nobody walks. `scale` multiplies every coordinate.

    `hitbox` is shown the `MapObject` of each object that blocks. It gives the shape to block by, or None to keep
    the map's. What blocks on the layers that `removable` names becomes obstacles, which a `World` can remove one
    by one. Where nothing on such a layer is marked, all of it blocks.

    `project` is the `.tiled-project` file with the classes' defaults. Without it, the nearest one is used.

    Raises MapError for a map that cannot be used, and gives a MapWarning where it is not clear what blocks.
    """
    file, choices, scale = (
        path_of(source),
        Choices(collision, block, ignore, removable, floor),
        as_scale(scale),
    )
    if not (hitbox is None or callable(hitbox)):
        raise TypeError(
            f"hitbox must be a function that takes a map object and gives a shape, not {reprlib.repr(hitbox)}"
        )
    with place(file):
        maps = read_maps(source, project_path(project))
        level = assemble(_sort(maps.documents, choices), maps.properties, scale, hitbox)
    for message in level.report.warnings:
        warnings.warn(f"{file}: {message}", MapWarning, stacklevel=2)
    return level


def as_scale(scale: float) -> float:
    """The `scale` argument, checked."""
    scale = as_number(scale, "scale", 0, False)
    if not _LEAST_SCALE <= scale <= _MOST_SCALE:
        raise ValueError(f"scale must be from {_LEAST_SCALE:g} to {_MOST_SCALE:g}, not {scale:g}")
    return scale


def _sort(documents: list[Document], choices: Choices) -> list[Parts]:
    """The parts of each map. In a world, one map is enough to have marks, or a layer that is named."""
    choices.check(documents)
    maps = _parts_of(documents, choices)
    used = {name for parts in maps for name in parts.used_removable}
    if unmarked := choices.removable.keys() - used - choices.ignore.keys() - choices.block.keys():
        choices.block |= {plain: choices.removable[plain] for plain in unmarked}
        maps = _parts_of(documents, choices)
    if not any(parts.log.has_marks() for parts in maps):
        with place(documents[0].place):
            raise maps[0].log.refusal(documents[0].layers, documents[0].project_warnings)
    return maps


def _parts_of(documents: list[Document], choices: Choices) -> list[Parts]:
    maps, vertices = [], limits.Quota(limits.SHAPE_VERTICES, "vertices in shapes")
    for document in documents:
        with place(document.place):
            maps.append(Parts(document, choices, vertices))
    return maps
