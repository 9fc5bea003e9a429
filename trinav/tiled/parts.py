"""Goes through a map's layers and sorts what they hold: floor, walls, terrain, doors, links and objects."""

from __future__ import annotations

import functools
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ..errors import MapError
from ..features import DoorPlan, MapObject, plain_name
from ..points import LARGEST, Point
from ..report import Finding, Role
from ..rings import Geometries
from ..shapes import THIN_WALL, are_sound, areas_of, wall_thickness
from . import limits, placement
from .affine import shift
from .cells import Cells, Region
from .limits import place
from .model import Document, FlippedTile, Layer, TmxObject
from .properties import lookup, truth
from .rules import Rules
from .terrain import TerrainReader, TerrainType
from .walls import WallLayer, Walls

#: Shapes this near, in the map's pixels, are meant to touch: Tiled saves only six digits of each number.
TOUCHING = 1 / 64


@dataclass
class Patch:
    """Shapes that are all of one terrain."""

    ground: TerrainType
    shapes: list[BaseGeometry]


class _Figure(NamedTuple):
    """An object's shape, and what is quicker to work out for a whole layer than for one object."""

    shape: BaseGeometry
    middle: Point
    has_length: bool
    is_sound: bool


class Parts:
    """The parts of a level, in the map's own pixels. The shapes are valid areas, but are not yet joined."""

    def __init__(self, document: Document, rules: Rules) -> None:
        self._layout = document.layout
        self._region = document.region
        self._rules = rules
        self._thickness = max(wall_thickness(self._layout.bounds(self._region)), THIN_WALL)
        self._tile_shapes = functools.cache(placement.tile_shapes)
        self._stamp = functools.cache(self._make_stamp)
        self._cell = self._layout.cell()
        self._vertices = limits.Quota(limits.SHAPE_VERTICES, "vertices in shapes")
        self._counts: Counter[tuple[Role, str, Literal["cell", "object"], str]] = Counter()
        self._walls: defaultdict[Point, list[WallLayer]] = defaultdict(list)  # by offset
        self.notes: list[str] = []
        self._terrain = TerrainReader(self.notes)
        self.floor_layers = [layer for layer in document.layers if rules.is_floor(layer)]
        self.floor: list[BaseGeometry] = []
        self.obstacles: list[BaseGeometry] = []
        self.patches: list[Patch] = []
        self.doors: list[DoorPlan] = []
        #: Every object by its id, for links to point at, and those that the level lists.
        self.by_id: dict[int, MapObject] = {}
        self.objects: list[MapObject] = []
        #: Whether anything is marked as blocking, even an empty layer.
        self.is_marked = False
        for layer in document.layers:
            reason = rules.layer(layer) if layer.kind != "image" else None
            self.is_marked |= reason is not None
            with place(layer):
                if layer.cells:
                    self._add_cells(layer, layer.cells, reason)
                elif layer.kind == "objects":
                    self._add_objects(layer, reason)
        self._add_walls()

    def findings(self) -> tuple[Finding, ...]:
        return tuple(
            Finding(role, layer, count, unit, why) for (role, layer, unit, why), count in self._counts.items()
        )

    def _add_cells(self, layer: Layer, cells: Cells, layer_reason: str | None) -> None:
        reasons = {
            tile: layer_reason or self._rules.tile(layer, tile, bool(self._tile_shapes(tile)))
            for tile in dict.fromkeys(flipped.tile for flipped in layer.tiles.values())
        }
        by_reason: defaultdict[str, list[int]] = defaultdict(list, {layer_reason: []} if layer_reason else {})
        by_ground: defaultdict[TerrainType, list[int]] = defaultdict(list)
        footprints = {}
        layer_ground = self._terrain.of_layer(layer)
        for kind, flipped in layer.tiles.items():
            if reason := reasons[flipped.tile]:
                by_reason[reason].append(kind)
                footprints[kind] = self._stamp(flipped)
                if footprints[kind] is None:
                    continue  # None of the cell is left to be terrain.
            if ground := self._terrain.of_tile(layer, flipped.tile) or layer_ground:
                by_ground[ground].append(kind)
        for reason, kinds in by_reason.items():
            self.is_marked = True
            self._counts["blocks", layer.name, "cell", reason] += int(cells.counts[kinds].sum())
        if footprints:
            self._walls[layer.offset].append(WallLayer(cells, footprints))
        for ground, kinds in by_ground.items():
            self._counts["terrain", layer.name, "cell", str(ground)] += int(cells.counts[kinds].sum())
            area = self._layout.area(cells.where(kinds), cells.region)
            self.patches.append(Patch(ground, [shift(*layer.offset).shape(area)]))

    def _make_stamp(self, flipped: FlippedTile) -> BaseGeometry | None:
        """What a blocking tile covers, from its cell's anchor; None where that is just its cell."""
        shapes = self._tile_shapes(flipped.tile)
        if not shapes:
            return None
        transform = placement.tile_in_cell(flipped, self._layout)
        areas = self._areas([self._counted(transform.shape(shape)) for shape in shapes])
        return None if shapely.union_all(areas).equals(self._cell) else shapely.GeometryCollection(areas)

    def _add_objects(self, layer: Layer, layer_reason: str | None) -> None:
        is_floor = self._rules.is_floor(layer)
        layer_ground = self._terrain.of_layer(layer)
        if layer_reason and not layer.objects:
            self._counts["blocks", layer.name, "object", layer_reason] += 0
        for obj, figure in zip(layer.objects, self._figures(layer), strict=True):
            with place(obj):
                self._add_object(layer, obj, figure, layer_reason, is_floor, layer_ground)

    def _figures(self, layer: Layer) -> Iterator[_Figure]:
        shapes = np.empty(len(layer.objects), object)
        for number, obj in enumerate(layer.objects):
            with place(obj):
                shapes[number] = self._counted(placement.object_shape(obj, self._layout, layer.offset))
        is_near = (np.abs(shapely.bounds(shapes)) <= LARGEST).all(axis=1)
        is_sound = is_near & are_sound(shapes, self._thickness / 2)
        return map(
            _Figure, shapes, _middles(shapes), (shapely.length(shapes) > 0).tolist(), is_sound.tolist()
        )

    def _add_object(
        self,
        layer: Layer,
        obj: TmxObject,
        figure: _Figure,
        reason: str | None,
        is_floor: bool,
        layer_ground: TerrainType | None,
    ) -> None:
        has_shapes = bool(obj.tile and self._tile_shapes(obj.tile.tile))
        reason = reason or self._rules.obj(layer, obj, has_shapes)
        class_name = plain_name(obj.class_name)
        has_extent = obj.form != "text" and figure.has_length
        has_area = has_extent and isinstance(figure.shape, shapely.Polygon)
        blocks = bool(reason) and has_extent and class_name not in ("door", "link")
        if is_floor and has_area:
            self.floor += self._area(figure)
            self._counts["floor", layer.name, "object", "by its name"] += 1
        if class_name == "door":
            self._add_door(layer, obj, self._body(layer, obj, figure) if has_extent else [])
        elif class_name == "link":
            pass  # It may point at an object that comes later.
        elif reason:
            self.is_marked = True
            self._counts["blocks", layer.name, "object", reason] += blocks
            self.obstacles += self._body(layer, obj, figure) if blocks else []
        elif has_area and (ground := self._terrain.of_object(layer, obj) or layer_ground):
            self._counts["terrain", layer.name, "object", str(ground)] += 1
            if not self.patches or self.patches[-1].ground != ground:
                self.patches.append(Patch(ground, []))
            self.patches[-1].shapes += self._area(figure)
        item = MapObject(
            obj.name,
            obj.class_name,
            figure.middle,
            obj.properties,
            figure.shape,
            layer.name,
            obj.id,
            blocks,
        )
        self.by_id.setdefault(obj.id, item)
        if obj.name or obj.class_name or not (has_extent and (reason or is_floor)):
            self.objects.append(item)

    def _add_door(self, layer: Layer, obj: TmxObject, body: list[BaseGeometry]) -> None:
        if not body:
            self.notes.append(f"{layer}: {obj} is of class door, but has no size, so it closes nothing")
            return
        is_open = truth(lookup(obj.properties, "open")) is True
        self.doors.append(DoorPlan(obj.name or f"door {obj.id}", shapely.union_all(body), is_open))
        self._counts["door", layer.name, "object", f'by the class "{obj.class_name}"'] += 1

    def _body(self, layer: Layer, obj: TmxObject, figure: _Figure) -> list[BaseGeometry]:
        """The areas that an object blocks by: its tile's collision shapes, or else its own shape."""
        if not (obj.tile and (shapes := self._tile_shapes(obj.tile.tile))):
            return self._area(figure)
        transform = placement.tile_as_object(obj, obj.tile, self._layout, layer.offset)
        return self._areas([self._counted(transform.shape(shape)) for shape in shapes])

    def _counted(self, shape: BaseGeometry) -> BaseGeometry:
        self._vertices.add(int(shapely.get_num_coordinates(shape)))
        return shape

    def _area(self, figure: _Figure) -> list[BaseGeometry]:
        return [figure.shape] if figure.is_sound else self._areas([figure.shape])

    def _areas(self, shapes: list[BaseGeometry]) -> list[BaseGeometry]:
        if not np.abs(shapely.bounds(shapes)).max() <= LARGEST:
            raise MapError(f"a shape reaches beyond the limit of ±{LARGEST:g} px")
        return list(areas_of(shapes, self._thickness, hair=self._thickness / 2))

    def _add_walls(self) -> None:
        """Walls that lie on the map's own cells are left out of the floor as it is traced."""
        if not self.floor_layers:
            walls = Walls(self._walls.pop((0.0, 0.0), []), self._layout, self._region, (0.0, 0.0))
            self.obstacles += walls.placed(self._vertices)
            self.floor = [walls.traced(blocked=False)]
        for offset, layers in self._walls.items():
            walls = Walls(
                layers, self._layout, Region.around([layer.cells.region for layer in layers]), offset
            )
            self.obstacles += [*walls.placed(self._vertices), walls.traced(blocked=True)]


def _middles(shapes: Geometries) -> list[Point]:
    """A polygon's centre, or a point inside where the centre is not; the point halfway along a line."""
    middles = shapely.centroid(shapes)
    is_line = shapely.get_type_id(shapes) == shapely.GeometryType.LINESTRING
    middles[is_line] = shapely.line_interpolate_point(shapes[is_line], 0.5, normalized=True)
    is_outside = ~is_line & ~shapely.intersects(shapes, middles)
    middles[is_outside] = shapely.point_on_surface(shapes[is_outside])
    return [(x, y) for x, y in shapely.get_coordinates(middles).tolist()]
