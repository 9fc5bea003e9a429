"""Level: the floor of a map, with its terrain, links and named objects."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from .errors import MapError
from .features import DoorPlan, Link, MapObject, MapObjects, Terrain
from .outline import outline
from .points import as_number
from .report import Report
from .shapes import Bounds, Shape, as_area, polygons_of

_Item = TypeVar("_Item")


class Level:
    """Where one can walk. Get one from `load_map`, `Level.from_polygons` or `Level.from_array`.

    A level never changes; a `World` keeps its edits apart from it.
    """

    def __init__(
        self,
        walkable: BaseGeometry,
        *,
        bounds: Bounds | None = None,
        tile_size: tuple[float, float] | None = None,
        terrain: Iterable[Terrain] = (),
        links: Iterable[Link] = (),
        doors: Iterable[DoorPlan] = (),
        objects: Iterable[MapObject] = (),
        properties: Mapping[str, Any] | None = None,
        report: Report | None = None,
    ) -> None:
        if walkable.is_empty:
            raise MapError("the level has nothing left to walk on")
        #: The floor: a valid shapely polygon or multipolygon.
        self.walkable = walkable
        #: (left, top, right, bottom) of the whole map, walls included. Grid cells start at its top left.
        self.bounds: Bounds = bounds or walkable.bounds
        #: (width, height) of a tile, or None for a level without tiles.
        self.tile_size = tile_size
        self.terrain = _all_of(Terrain, terrain, "terrain")
        self.links = _all_of(Link, links, "links")
        self.doors = tuple(doors)
        #: Spawn points and the like: `objects["player"]`, `objects.of_class("guard")`.
        self.objects = MapObjects(objects)
        #: The map's own custom properties.
        self.properties = dict(properties or {})
        #: What was taken as blocking, and why. Print it.
        self.report = report or Report()

    @classmethod
    def from_polygons(
        cls,
        boundary: Shape,
        obstacles: Iterable[Shape] = (),
        terrain: Iterable[Terrain] = (),
        links: Iterable[Link] = (),
    ) -> Level:
        """The floor inside `boundary`, less the obstacles, which may overlap each other and the boundary."""
        floor = as_area(boundary, "boundary")
        blocked = [as_area(shape, f"obstacle {number}") for number, shape in enumerate(obstacles)]
        walkable = polygons_of(floor.difference(shapely.union_all(blocked))) if blocked else floor
        return cls(walkable, bounds=floor.bounds, terrain=terrain, links=links)

    @classmethod
    def from_array(
        cls,
        blocked: ArrayLike,
        cell_size: float = 1,
        terrain: Iterable[Terrain] = (),
        links: Iterable[Link] = (),
    ) -> Level:
        """A level of square cells, where a true `blocked[y, x]` is a wall."""
        size = as_number(cell_size, "cell_size", 0, False)
        cells = np.asarray(blocked, dtype=bool)
        height, width = cells.shape
        return cls(
            outline(~cells, lambda points: points * size),
            bounds=(0.0, 0.0, width * size, height * size),
            tile_size=(size, size),
            terrain=terrain,
            links=links,
        )

    def __repr__(self) -> str:
        left, top, right, bottom = self.bounds
        return f"<Level {right - left:g} × {bottom - top:g} px, {self.walkable.area:g} px² walkable>"


def _all_of(kind: type[_Item], items: Iterable[_Item], name: str) -> tuple[_Item, ...]:
    checked = tuple(items)
    for item in checked:
        if not isinstance(item, kind):
            raise TypeError(f"{name} must hold trinav.{kind.__name__} objects, not {item!r}")
    return checked
