"""Level: the floor of a map, with its terrain, links and named objects."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, TypeVar

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

from ._core.arguments import LARGEST, PointLike, as_number, as_point
from ._core.read_only import read_only
from .errors import MapError
from .features import DoorPlan, Link, MapObject, MapObjects, Removable, Terrain
from .geometry.booleans import carve, weld_groups
from .geometry.contours import MOST_CELLS, outline
from .geometry.parts import Bounds, simple_parts
from .geometry.repair import areas_of, filled, least_width, wall_thickness
from .geometry.shapes import Shape, as_bounds, as_geometries, as_geometry
from .geometry.tiling import Tiling
from .report import Report

_Item = TypeVar("_Item")

#: A level's least size, as a fraction of its distance from the origin. Doubles resolve no smaller one.
_FINEST = 1e-11


class Mask(Protocol):
    """What is needed of a `pygame.Mask`."""

    def get_size(self) -> tuple[int, int]: ...
    def to_surface(self) -> Any: ...


@read_only(
    *("walkable", "bounds", "tile_size", "terrain", "links", "doors", "objects", "properties", "report"),
    *("removables", "platforms", "ladders"),
    cure="make another Level, or edit a World",
)
class Level:
    """Where one can walk. Get one from `load_map`, `Level.from_polygons` or `Level.from_array`.

    A level never changes; a `World` keeps its edits apart from it.
    """

    # Where a Tiled map's tiles lie. Without it, they are upright boxes of `tile_size` from the top left corner.
    _tiling: Tiling | None = None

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
        removables: Iterable[Removable] = (),
        platforms: Iterable[Shape] = (),
        ladders: Iterable[Shape] = (),
    ) -> None:
        if not isinstance(walkable, shapely.Polygon | shapely.MultiPolygon):
            raise TypeError(
                f"cannot make a Level of {reprlib.repr(walkable)}; "
                "use trinav.load_map, Level.from_polygons or Level.from_array"
            )
        if walkable.is_empty:
            raise MapError("the level has nothing left to walk on")
        #: The floor: a valid shapely polygon or multipolygon.
        self.walkable = walkable
        #: (left, top, right, bottom) of the whole map, walls included. Grid cells start at its top left.
        self.bounds: Bounds = _checked_bounds(walkable.bounds if bounds is None else as_bounds(bounds))
        #: (width, height) of a tile, or None for a level without tiles.
        self.tile_size = None if tile_size is None else as_point(tile_size, "tile_size")
        as_number(min(self.tile_size or [1]), "tile_size", 0, False)
        self.terrain = _all_of(Terrain, terrain, "terrain")
        self.links = _all_of(Link, links, "links")
        self.doors = _all_of(DoorPlan, doors, "doors")
        #: Spawn points and the like: `objects["player"]`, `objects.of_class("guard")`.
        self.objects = MapObjects(_all_of(MapObject, objects, "objects"))
        #: The map's own custom properties.
        self.properties = dict(properties or {})
        #: What was taken as blocking, and why. Print it.
        self.report = report or Report()
        #: What blocks until a world removes it.
        self.removables = _all_of(Removable, removables, "removables")
        #: In a side view: areas whose tops are stood on, but are jumped through from below, and areas to climb.
        self.platforms = _areas(platforms, "platform", self.bounds)
        self.ladders = _areas(ladders, "ladder", self.bounds)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A level from 0.1.0 has no removables, and one from 0.2.0 no platforms or ladders."""
        self.__dict__.update({"removables": (), "platforms": (), "ladders": (), **state})

    @classmethod
    def from_polygons(
        cls,
        boundary: Shape,
        obstacles: Iterable[Shape] = (),
        terrain: Iterable[Terrain] = (),
        links: Iterable[Link] = (),
        *,
        platforms: Iterable[Shape] = (),
        ladders: Iterable[Shape] = (),
    ) -> Level:
        """The floor inside `boundary`, less the obstacles, which may overlap each other and the boundary.

        An obstacle that is a line is a thin wall. Obstacles that touch leave no gap, whatever the rounding.
        """
        floor = shapely.GeometryCollection(
            [filled(part) for part in simple_parts(as_geometry(boundary, "boundary"))]
        )
        if not floor.area > 0:
            raise MapError(f"the boundary encloses no area: {reprlib.repr(boundary)}")
        bounds = _checked_bounds(floor.bounds)
        least = least_width(bounds)
        blocked = areas_of(as_geometries(obstacles, "obstacle"), wall_thickness(bounds), least)
        boxes = shapely.bounds(blocked)
        blocked = blocked[(boxes[:, :2] <= bounds[2:]).all(axis=1) & (boxes[:, 2:] >= bounds[:2]).all(axis=1)]
        rooms, walls = weld_groups([floor.geoms, blocked], least / 4)
        walkable = carve(rooms, walls, least / 4)
        return cls(
            walkable, bounds=bounds, terrain=terrain, links=links, platforms=platforms, ladders=ladders
        )

    @classmethod
    def from_array(
        cls,
        blocked: ArrayLike | Mask,
        cell_size: float = 1,
        terrain: Iterable[Terrain] = (),
        links: Iterable[Link] = (),
        *,
        origin: PointLike = (0, 0),
        platforms: Iterable[Shape] = (),
        ladders: Iterable[Shape] = (),
    ) -> Level:
        """A level of square cells, where a true `blocked[y, x]` is a wall, as is a set bit of a `pygame.Mask`.

        `origin` is where the top left corner of the array lies, in pixels. It does not move the other shapes.
        """
        left, top = as_point(origin, "origin")
        size = as_number(cell_size, "cell_size", 0, False)
        is_open = _open_cells(blocked)
        height, width = is_open.shape
        bounds = _checked_bounds((left, top, left + width * size, top + height * size))
        return cls(
            outline(is_open, lambda points: points * size + (left, top)),
            bounds=bounds,
            tile_size=(size, size),
            terrain=terrain,
            links=links,
            platforms=platforms,
            ladders=ladders,
        )

    @property
    def size(self) -> tuple[int, int]:
        """(width, height) of the whole map, rounded up to whole pixels, as a window or a surface takes it."""
        left, top, right, bottom = self.bounds
        return math.ceil(round(right - left, 9)), math.ceil(round(bottom - top, 9))

    def __repr__(self) -> str:
        left, top, right, bottom = self.bounds
        share = self.walkable.area / ((right - left) * (bottom - top))
        return f"<Level {right - left:g} x {bottom - top:g} px, {share:.0%} walkable>"


def as_level(level: Level) -> Level:
    """The level itself, if it is one."""
    if not isinstance(level, Level):
        raise TypeError(f"level must be a trinav.Level, as load_map() gives, not {type(level).__name__}")
    return level


def _all_of(kind: type[_Item], items: Iterable[_Item] | _Item, name: str) -> tuple[_Item, ...]:
    checked = []
    for item in items if isinstance(items, Iterable) else [items]:
        if not isinstance(item, kind):
            raise TypeError(f"{name} must hold trinav.{kind.__name__} objects, not {reprlib.repr(item)}")
        checked.append(item)
    return tuple(checked)


def _areas(shapes: Iterable[Shape], name: str, bounds: Bounds) -> tuple[BaseGeometry, ...]:
    given = as_geometries(shapes, name)
    areas = tuple(areas_of(given, wall_thickness(bounds), least_width(bounds))) if given else ()
    for number, area in enumerate(areas):
        if area.is_empty:
            raise ValueError(f"{name} {number} covers nothing; give a polygon, a line, or a rect with a size")
    return areas


def _checked_bounds(bounds: Bounds) -> Bounds:
    reach = max(map(abs, bounds))
    if not reach <= LARGEST:
        raise MapError(f"the level reaches {reach:g} px from the origin, where the limit is {LARGEST:g}")
    extent = max(bounds[2] - bounds[0], bounds[3] - bounds[1])
    if extent < _FINEST * max(reach, 1):
        raise MapError(
            f"the level is only {extent:g} px across, which is too small to work with {reach:g} px from the "
            "origin; scale it up, or move it nearer"
        )
    return bounds


def _open_cells(blocked: Any) -> NDArray[np.bool_]:
    if hasattr(blocked, "to_surface"):  # a pygame.Mask, which NumPy would read as words of packed bits
        _check_cell_count(math.prod(blocked.get_size()))
        blocked = np.asarray(blocked.to_surface().get_view("r")).T
    try:
        cells = np.asarray(blocked)
    except ValueError:
        raise ValueError("blocked must be a 2D array, but its rows are not all of one length") from None
    if cells.dtype.kind not in "biuf":
        raise TypeError(
            f"blocked must be a 2D array of booleans or numbers, not {reprlib.repr(blocked)}; "
            'for rows of text, pass [[cell == "#" for cell in row] for row in rows]'
        )
    if cells.ndim != 2 or not cells.size:
        raise ValueError(f"blocked must be a 2D array with some cells, not one of shape {cells.shape}")
    _check_cell_count(cells.size)
    if cells.dtype.kind == "f" and np.isnan(cells).any():
        raise ValueError("blocked holds NaN, which is neither wall nor floor")
    return np.asarray(np.logical_not(cells))


def _check_cell_count(count: int) -> None:
    if count > MOST_CELLS:
        raise MapError(f"blocked has too many cells: {count:,}, where the limit is {MOST_CELLS:,}")
