"""Goes through a map's layers and sorts what they hold: floor, walls, terrain, doors, links and objects."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import LARGEST, Point
from ..errors import MapError
from ..features import DoorPlan, MapObject, plain_name
from ..geometry.repair import THIN_WALL, are_sound, areas_of, wall_thickness
from ..geometry.rings import Geometries
from . import limits, marks, placement, unmarked
from .affine import Affine, shift
from .cells import Cells, Region
from .coverage import Coverage, Share
from .limits import place
from .log import Log, refuse_if_missing
from .model import Document, FlippedTile, Layer, Tile, TmxObject
from .properties import lookup
from .rules import Choices, LayerRules, Mark
from .terrain import TerrainReader, TerrainType
from .walls import WallLayer, Walls, one_by_one

#: Shapes this near, in the map's pixels, are meant to touch: Tiled saves only six digits of each number.
TOUCHING = 1 / 64


@dataclass
class Patch:
    """Shapes that are all of one terrain."""

    terrain: TerrainType
    shapes: list[BaseGeometry]


@dataclass
class _Placed:
    """An object in its place on the map."""

    obj: TmxObject
    shape: BaseGeometry
    middle: Point
    has_extent: bool
    #: Whether the shape is a valid area already.
    is_sound: bool
    blocks: bool = False
    #: What it blocks.
    areas: list[BaseGeometry] = field(default_factory=list)


class _Unmarked(NamedTuple):
    """What no mark decides on a layer whose name suggests walls: some kinds of cell, or some objects."""

    rules: LayerRules
    kinds: list[int]
    objects: list[_Placed]
    #: The objects whose cover decides for these.
    measured: list[_Placed]


class Parts:
    """The parts of a level, in the map's own pixels. The shapes are valid areas, but are not yet joined."""

    def __init__(self, document: Document, choices: Choices) -> None:
        self._layout = document.layout
        self._region = document.region
        self._thickness = max(wall_thickness(self._layout.bounds(self._region)), THIN_WALL)
        self._tile_shapes = functools.cache(placement.tile_shapes)
        self._footprint = functools.cache(self._make_footprint)
        self._vertices = limits.Quota(limits.SHAPE_VERTICES, "vertices in shapes")
        self._walls: defaultdict[Point, list[WallLayer]] = defaultdict(list)  # by offset
        self._unmarked: list[_Unmarked] = []
        self._placed: list[tuple[LayerRules, list[_Placed]]] = []
        all_rules = [LayerRules(layer, choices) for layer in document.layers if layer.kind != "image"]
        self.log = Log(all_rules)
        self._terrain = TerrainReader(self.log.notes)
        self.floor_layers = [rules.layer for rules in all_rules if rules.is_floor]
        self.floor: list[BaseGeometry] = []
        self.obstacles: list[BaseGeometry] = []
        self.patches: list[Patch] = []
        self.doors: list[DoorPlan] = []
        #: Every object by its id, for links to point at, and those that the level lists.
        self.by_id: dict[int, MapObject] = {}
        self.objects: list[MapObject] = []
        #: The areas of each removable thing, with its object, or None for a tile.
        self.removables: list[tuple[list[BaseGeometry], MapObject | None]] = []
        #: The names in `removable` of the layers on which nothing blocks.
        self.idle_removable = set(choices.removable)
        self._removable_walls: list[tuple[LayerRules, WallLayer]] = []
        for rules in all_rules:
            with place(rules.layer):
                if rules.layer.cells:
                    self._add_cells(rules, rules.layer.cells)
                elif rules.layer.kind == "objects":
                    self._add_objects(rules)
        self._decide_unmarked()
        if choices.uses_marks:
            self.log.check_marks(
                document.layers, is_chosen=bool(choices.block or choices.ignore or choices.removable)
            )
        self._list_objects()
        self._take_out_removables()
        self._add_walls()

    def _add_cells(self, rules: LayerRules, cells: Cells) -> None:
        layer = rules.layer
        mark_of = functools.cache(rules.mark_of)
        by_mark: defaultdict[Mark, list[int]] = defaultdict(list)
        by_terrain: defaultdict[TerrainType, list[int]] = defaultdict(list)
        plain = []
        layer_terrain = self._terrain.of_layer(layer)
        for kind, flipped in layer.tiles.items():
            self.log.note_if_missing(layer, flipped.tile)
            if mark := mark_of(flipped.tile):
                by_mark[mark].append(kind)
                if mark.blocks and self._footprint(flipped, rules.solid_shapes(flipped.tile)) is None:
                    continue  # None of the cell is left to be terrain.
            if terrain := self._terrain.of_tile(layer, flipped.tile) or layer_terrain:
                by_terrain[terrain].append(kind)
            elif not mark:
                plain.append(kind)
        self._mark_cells(rules, cells, by_mark)
        for terrain, kinds in by_terrain.items():
            self.log.count("terrain", layer.name, "cell", str(terrain), int(cells.counts[kinds].sum()))
            area = self._layout.area(cells.where(kinds), cells.region)
            self.patches.append(Patch(terrain, [shift(*layer.offset).shape(area)]))
        if plain and unmarked.may_block(rules, None):
            self._unmarked.append(_Unmarked(rules, plain, [], []))

    def _mark_cells(self, rules: LayerRules, cells: Cells, by_mark: dict[Mark, list[int]]) -> None:
        layer, footprints = rules.layer, {}
        for mark, kinds in by_mark.items():
            has_shapes = any(layer.tiles[kind].tile.shapes for kind in kinds)
            self.log.marked(rules, mark, "cell", int(cells.counts[kinds].sum()), has_shapes)
            for kind in kinds if mark.blocks else ():
                flipped = layer.tiles[kind]
                refuse_if_missing(flipped.tile)
                footprints[kind] = self._footprint(flipped, rules.solid_shapes(flipped.tile))
        if footprints:
            self._walls[layer.offset].append(WallLayer(cells, footprints))
            if rules.removable:
                self._removable_walls.append((rules, self._walls[layer.offset][-1]))

    def _make_footprint(self, flipped: FlippedTile, shapes: tuple[TmxObject, ...]) -> BaseGeometry | None:
        """What a blocking tile covers, from its cell's anchor; None where that is just its cell."""
        if not shapes:
            return None
        areas = self._areas(
            self._placed_shapes(flipped.tile, shapes, placement.tile_in_cell(flipped, self._layout))
        )
        return (
            None if shapely.union_all(areas).equals(self._layout.cell) else shapely.GeometryCollection(areas)
        )

    def _add_objects(self, rules: LayerRules) -> None:
        layer_terrain = self._terrain.of_layer(rules.layer)
        everything = list(self._place_objects(rules.layer))
        self._placed.append((rules, everything))
        plain: defaultdict[bool, list[_Placed]] = defaultdict(list)
        for placed in everything:
            with place(placed.obj):
                if not self._add_object(rules, placed, layer_terrain) and unmarked.may_block(
                    rules, placed.obj
                ):
                    plain[unmarked.has_other_use(placed.obj)].append(placed)
        self._add_obstacles(rules, everything)
        walls = [placed.obj for placed in everything if placed.blocks]
        for has_other_use, objects in plain.items():
            # Among walls that are marked one by one, a pickup is not a wall, but an unnamed shape is.
            is_mixed = has_other_use and unmarked.is_mixed_layer(walls, len(objects))
            measured = [placed for placed in everything if placed.has_extent] if is_mixed else objects
            self._unmarked.append(_Unmarked(rules, [], objects, measured))

    def _place_objects(self, layer: Layer) -> Iterator[_Placed]:
        shapes = np.empty(len(layer.objects), object)
        for number, obj in enumerate(layer.objects):
            with place(obj):
                shapes[number] = placement.object_shape(obj, self._layout, layer.offset)
        self._vertices.add(int(shapely.get_num_coordinates(shapes).sum()))
        has_extent = (shapely.length(shapes) > 0) & np.array([obj.has_extent for obj in layer.objects], bool)
        return map(
            _Placed, layer.objects, shapes, _middles(shapes), has_extent.tolist(), self._are_sound(shapes)
        )

    def _add_object(self, rules: LayerRules, placed: _Placed, layer_terrain: TerrainType | None) -> bool:
        """Returns False for an object that could block, but that nothing marks in any way."""
        layer, obj = rules.layer, placed.obj
        if obj.tile:
            self.log.note_if_missing(layer, obj.tile.tile, obj)
        mark = rules.mark_of(obj)
        class_name = plain_name(obj.class_name)
        has_area = placed.has_extent and isinstance(placed.shape, shapely.Polygon)
        if rules.is_floor and has_area:
            self.floor += self._area(placed)
            self.log.count("floor", layer.name, "object", "by its name")
        if class_name == "door":
            self._add_door(layer, obj, self._areas(self._body(rules, placed)) if placed.has_extent else [])
        if class_name in ("door", "link"):  # Links are read last, since one may point at a later object.
            return True
        if mark:
            self._mark_object(rules, placed, mark)
        if (
            has_area
            and not placed.blocks
            and (terrain := self._terrain.of_object(layer, obj) or layer_terrain)
        ):
            self.log.count("terrain", layer.name, "object", str(terrain))
            if not self.patches or self.patches[-1].terrain != terrain:
                self.patches.append(Patch(terrain, []))
            self.patches[-1].shapes += self._area(placed)
            return True
        return bool(mark) or not placed.has_extent

    def _mark_object(self, rules: LayerRules, placed: _Placed, mark: Mark) -> None:
        tile = placed.obj.tile.tile if placed.obj.tile else None
        self.log.marked(rules, mark, "object", placed.has_extent, bool(tile and tile.shapes))
        if mark.blocks and placed.has_extent:
            if tile:
                refuse_if_missing(tile)
            placed.blocks = True

    def _add_obstacles(self, rules: LayerRules, objects: list[_Placed]) -> None:
        """Adds those that block. Their shapes are checked in one call, which is far quicker than one by one."""
        shapes = []
        for placed in objects:
            if placed.blocks:
                with place(placed.obj):
                    shapes += [(placed, shape) for shape in self._body(rules, placed)]
        is_sound = self._are_sound(np.array([shape for _, shape in shapes], object))
        for (placed, shape), sound in zip(shapes, is_sound, strict=True):
            with place(placed.obj):
                areas = [shape] if sound else self._areas([shape])
            self.obstacles += areas
            placed.areas += areas

    def _decide_unmarked(self) -> None:
        """All are measured before any is added, so that two layers of walls do not cover each other."""
        pending = [each for each in self._unmarked if unmarked.needs_measuring(each.rules, self.log)]
        floor = self.floor if self.floor_layers else None
        coverage = Coverage(self._layout, self._region, self._walls, self.obstacles, floor)
        decisions = [
            (each, unmarked.decide(each.rules, self._share(coverage, each), len(each.objects), self.log))
            for each in pending
        ]
        for (rules, kinds, objects, _), mark in decisions:
            with place(rules.layer):
                if mark and rules.layer.cells:
                    self._mark_cells(rules, rules.layer.cells, {mark: kinds})
                elif mark:
                    for placed in objects:
                        with place(placed.obj):
                            self._mark_object(rules, placed, mark)
                    self._add_obstacles(rules, objects)

    def _share(self, coverage: Coverage, content: _Unmarked) -> Share:
        layer = content.rules.layer
        with place(layer):
            if layer.cells:
                return coverage.of_cells(layer.cells, content.kinds, layer.offset)
            return coverage.of_shapes([area for placed in content.measured for area in self._area(placed)])

    def _list_objects(self) -> None:
        for rules, everything in self._placed:
            for placed in everything:
                obj = placed.obj
                item = MapObject(
                    obj.name,
                    obj.class_name,
                    placed.middle,
                    obj.properties,
                    placed.shape,
                    rules.layer.name,
                    obj.id,
                    placed.blocks,
                )
                self.by_id.setdefault(obj.id, item)
                if rules.removable and placed.blocks:
                    self.removables.append((placed.areas, item))
                    self.idle_removable -= rules.removable
                if (
                    obj.name
                    or obj.class_name
                    or not (placed.blocks or (placed.has_extent and rules.is_floor))
                ):
                    self.objects.append(item)

    def _add_door(self, layer: Layer, obj: TmxObject, body: list[BaseGeometry]) -> None:
        if not body:
            self.log.notes.append(f"{layer}: {obj} is of class door, but has no size, so it closes nothing")
            return
        is_open = marks.truth(lookup(obj.properties, "open")) is True
        self.doors.append(DoorPlan(obj.name or f"door {obj.id}", shapely.union_all(body), is_open))
        self.log.count("door", layer.name, "object", f'by the class "{obj.class_name}"')

    def _body(self, rules: LayerRules, placed: _Placed) -> list[BaseGeometry]:
        """The shapes that an object blocks by: its tile's collision shapes, or else its own shape."""
        obj = placed.obj
        if not (obj.tile and (shapes := rules.solid_shapes(obj.tile.tile))):
            return [placed.shape]
        transform = placement.tile_as_object(obj, obj.tile, self._layout, rules.layer.offset)
        return self._placed_shapes(obj.tile.tile, shapes, transform)

    def _placed_shapes(
        self, tile: Tile, shapes: tuple[TmxObject, ...], transform: Affine
    ) -> list[BaseGeometry]:
        placed = [transform.shape(shape) for shape in self._tile_shapes(tile, shapes)]
        self._vertices.add(sum(int(shapely.get_num_coordinates(shape)) for shape in placed))
        return placed

    def _are_sound(self, shapes: Geometries) -> list[bool]:
        """Whether each is a valid area already."""
        if not len(shapes):
            return []
        is_near = (np.abs(shapely.bounds(shapes)) <= LARGEST).all(axis=1)
        return list(is_near & are_sound(shapes, self._thickness / 2))

    def _area(self, placed: _Placed) -> list[BaseGeometry]:
        return [placed.shape] if placed.is_sound else self._areas([placed.shape])

    def _areas(self, shapes: list[BaseGeometry]) -> list[BaseGeometry]:
        if not np.abs(shapely.bounds(shapes)).max() <= LARGEST:
            raise MapError(f"a shape reaches beyond the limit of ±{LARGEST:g} px")
        return list(areas_of(shapes, self._thickness, epsilon=self._thickness / 2))

    def _take_out_removables(self) -> None:
        """They have counted as walls so far, so that they change no decision about other layers."""
        taken = {id(area) for areas, _ in self.removables for area in areas}
        self.obstacles = [area for area in self.obstacles if id(area) not in taken]
        for rules, walls in self._removable_walls:
            offset = rules.layer.offset
            self._walls[offset] = [other for other in self._walls[offset] if other is not walls]
            if not self._walls[offset]:
                del self._walls[offset]
            self.removables += [
                ([area], None) for area in one_by_one(walls, self._layout, offset, self._vertices)
            ]
            self.idle_removable -= rules.removable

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
