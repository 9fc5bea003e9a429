"""Goes through a map's layers and sorts what they hold: floor, walls, terrain, doors, links and objects."""

from __future__ import annotations

import functools
import math
import textwrap
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point
from ..features import DoorPlan, MapObject, plain_name
from . import limits, marks
from .affine import shift
from .cells import Cells, Region
from .choices import Choices, Mark, Use
from .coverage import Coverage
from .doors import exit_map, is_exit
from .fixtures import Fixtures
from .limits import place
from .log import Log, Unit, refuse_if_missing
from .model import Document, Layer
from .properties import lookup
from .rules import LayerRules
from .shaping import Placed, Shaper
from .side_rules import side_rules
from .storeys import is_ramp
from .terrain import TerrainReader, TerrainType, terrain_name
from .unmarked import Unmarked
from .walls import WallLayer, Walls, one_by_one

#: Gives the shapes that an object blocks by, in the map's pixels, or None to keep those that it has.
Reshape: TypeAlias = Callable[[MapObject], list[BaseGeometry] | None]


@dataclass
class Patch:
    """Shapes that are all of one terrain."""

    terrain: TerrainType
    shapes: list[BaseGeometry]


class Loose(NamedTuple):
    """A thing that can be removed. `source` is None for a tile."""

    areas: list[BaseGeometry]
    source: MapObject | None
    blocks_sight: bool


class Parts:
    """The parts of one map, in its own pixels. The shapes are valid areas, but are not yet joined.

    Making it decides what blocks. `finish` then sorts the walls into solid, see-through and removable ones. They
    count alike until then, so that their kind changes no decision about other layers.
    """

    def __init__(
        self, document: Document, choices: Choices, vertices: limits.Quota, are_platforms_solid: bool = False
    ) -> None:
        self.document = document
        self._layout = document.layout
        self._vertices = vertices
        self._shaper = Shaper(document, vertices)
        self._walls: list[tuple[LayerRules, WallLayer]] = []
        self._placed: list[tuple[LayerRules, list[Placed]]] = []
        #: What blocks sight and has no cost. Its layer's name may yet make it a wall.
        self._hiding_cells: list[tuple[LayerRules, Cells, list[int]]] = []
        self._hiding_objects: list[tuple[Layer, Placed]] = []
        layers = [layer for layer in document.layers if layer.kind != "image"]
        if choices.view == "side":
            all_rules = side_rules(layers, choices, are_platforms_solid)
        else:
            all_rules = [LayerRules(layer, choices) for layer in layers]
        self.log = Log(all_rules, choices, document.storey is not None)
        self.fixtures = Fixtures(self._layout, self._shaper, vertices, self.log)
        self._terrain = TerrainReader(self.log.notes)
        self._unmarked = Unmarked(document, self._shaper, self.log)
        self.floor_layers = [rules.layer for rules in all_rules if rules.is_floor]
        self.floor: list[BaseGeometry] = []
        self.obstacles: list[BaseGeometry] = []
        self.patches: list[Patch] = []
        #: Each door, and the object that it is made of.
        self.doors: dict[DoorPlan, MapObject] = {}
        #: Every object by its id, for links to point at, and those that the level lists.
        self.by_id: dict[int, MapObject] = {}
        self.objects: list[MapObject] = []
        self.removables: list[Loose] = []
        #: How far Tiled's rounding may have moved an area, by the area's `id`. Each is kept, so no id is reused.
        self.errors: dict[int, tuple[BaseGeometry, float]] = {}
        for rules in all_rules:
            with place(rules.layer):
                if rules.layer.cells:
                    self._add_cells(rules, rules.layer.cells)
                elif rules.layer.kind == "objects":
                    self._add_objects(rules)
        self._decide_unmarked()
        for name, areas in self.fixtures.hazards.items():
            self._add_patch(TerrainType(name, math.inf, is_wall=True), areas)
        #: The names in `removable` of the layers on which something blocks.
        self.used_removable = {
            name for rules in all_rules if self.log.blocks(rules.layer) for name in rules.removable
        }

    def has_ground(self) -> bool:
        """Whether anything is solid, other than pictures that stand about, such as a crate."""
        blocking = (placed.obj for _, everything in self._placed for placed in everything if placed.blocks)
        return bool(self._walls) or any(obj.tile is None for obj in blocking)

    def finish(self, reshape: Reshape | None, is_overlapped: bool) -> None:
        """`is_overlapped`: another map's floor lies on this one, and must not cover its walls."""
        for rules, everything in self._placed:
            with place(rules.layer):
                for placed in everything:
                    self._finish_object(rules, placed, reshape)
        solid = _by_offset([(rules, self._take_solid(rules, walls)) for rules, walls in self._walls])
        if storey := self.document.storey:
            self.floor = (self.floor if self.floor_layers else storey.tiles) + storey.ramps
        elif not self.floor_layers:
            # Walls that lie on the map's own cells are left out of the floor as it is traced.
            origin = self.document.origin
            walls = Walls(
                [] if is_overlapped else solid.pop(origin, []), self._layout, self.document.region, origin
            )
            self.obstacles += walls.placed(self._vertices)
            self.floor = [walls.traced(blocked=False)]
        for offset, layers in solid.items():
            self.obstacles += self._covered(layers, offset)

    def _add_cells(self, rules: LayerRules, cells: Cells) -> None:
        layer = rules.layer
        mark_of = functools.cache(rules.mark_of)
        by_mark: defaultdict[Mark, list[int]] = defaultdict(list)
        by_terrain: defaultdict[TerrainType, list[int]] = defaultdict(list)
        by_use: defaultdict[Use, list[int]] = defaultdict(list)
        plain, hiding = [], []
        layer_terrain = self._terrain.of_layer(layer)
        for kind, flipped in layer.tiles.items():
            tile = flipped.tile
            self.log.note_if_missing(layer, tile)
            if use := rules.use_of(tile):
                by_use[use].append(kind)
                continue
            if mark := mark_of(tile):
                by_mark[mark].append(kind)
                if mark.blocks and self._shaper.footprint(flipped, rules.solid_shapes(tile)) is None:
                    continue  # None of the cell is left to be terrain.
            terrain = self._terrain.of_tile(layer, tile) or layer_terrain
            hides = bool(rules.blocks_sight(tile)) and not (mark and mark.blocks)
            if terrain:
                by_terrain[terrain._replace(blocks_sight=hides)].append(kind)
                continue
            if hides:
                hiding.append(kind)
            if not mark:
                plain.append(kind)
        self._mark_cells(rules, cells, by_mark)
        for use, kinds in by_use.items():
            self.fixtures.add_cells(rules, cells, use, kinds)
        for terrain, kinds in by_terrain.items():
            self._add_terrain_cells(layer, cells, terrain, kinds)
        if rules.is_floor and layer.tiles:
            self.floor.append(self._area_of_cells(layer, cells, list(layer.tiles)))
            self.log.count(
                "floor", layer.name, "cell", "by its place in the floor list", int(cells.counts[1:].sum())
            )
        self._unmarked.add_cells(rules, cells, plain)
        if hiding:
            self._hiding_cells.append((rules, cells, hiding))

    def _add_terrain_cells(self, layer: Layer, cells: Cells, terrain: TerrainType, kinds: list[int]) -> None:
        self.log.count("terrain", layer.name, "cell", str(terrain), int(cells.counts[kinds].sum()))
        self._add_patch(terrain, [self._area_of_cells(layer, cells, kinds)])

    def _area_of_cells(self, layer: Layer, cells: Cells, kinds: list[int]) -> BaseGeometry:
        return shift(*layer.offset).shape(self._layout.area(cells.where(kinds), cells.region))

    def _mark_cells(self, rules: LayerRules, cells: Cells, by_mark: dict[Mark, list[int]]) -> None:
        layer, footprints = rules.layer, {}
        for mark, kinds in by_mark.items():
            has_shapes = any(layer.tiles[kind].tile.shapes for kind in kinds)
            self.log.marked(rules, mark, "cell", int(cells.counts[kinds].sum()), has_shapes)
            for kind in kinds if mark.blocks else ():
                flipped = layer.tiles[kind]
                refuse_if_missing(flipped.tile)
                footprints[kind] = self._shaper.footprint(flipped, rules.solid_shapes(flipped.tile))
        if footprints:
            self._walls.append((rules, WallLayer(cells, footprints)))

    def _add_objects(self, rules: LayerRules) -> None:
        layer = rules.layer
        layer_terrain = self._terrain.of_layer(layer)
        everything = self._shaper.place(layer)
        self._placed.append((rules, everything))
        plain, exits = [], []
        for placed in everything:
            with place(placed.obj):
                class_name = plain_name(placed.obj.class_name)
                if class_name == "door" and exit_map(class_name, placed.obj.properties):
                    exits.append(placed.obj.name or f"object {placed.obj.id}")
                elif class_name == "door":
                    self._add_door(rules, placed)
                if not self._add_object(rules, placed, class_name, layer_terrain):
                    plain.append(placed)
        if exits:
            listed = textwrap.shorten(", ".join(dict.fromkeys(exits)), 100, placeholder=" ...")
            self.log.notes.append(
                f"{layer}: doors that name another map are exits, and close nothing: {listed}"
            )
        self._shaper.fill_areas(rules, [placed for placed in everything if placed.blocks])
        self._unmarked.add_objects(rules, everything, plain)

    def _add_object(
        self, rules: LayerRules, placed: Placed, class_name: str, layer_terrain: TerrainType | None
    ) -> bool:
        """Returns False for an object that could block, but that nothing marks in any way."""
        layer, obj = rules.layer, placed.obj
        if obj.tile:
            self.log.note_if_missing(layer, obj.tile.tile, obj)
        mark = rules.mark_of(obj)
        has_area = placed.has_extent and isinstance(placed.shape, shapely.Polygon)
        if rules.is_floor and has_area:
            self.floor += self._rounded(self._shaper.area(placed), placed, layer)
            reason = "by its place in the floor list" if rules.is_floor_chosen else "by its name"
            self.log.count("floor", layer.name, "object", reason)
        if class_name in ("door", "link"):  # Links are read last, since one may point at a later object.
            return True
        if (storey := self.document.storey) and len(storey.names) > 1 and is_ramp(obj):
            self.log.count("ramp", layer.name, "object", f'by the class "{obj.class_name}"')
            return True
        if use := rules.use_of(obj):
            self.fixtures.add_object(rules, placed, use)
            return True
        if mark:
            self._mark_object(rules, placed, mark)
        # The cost of an exit is that of going through it.
        if has_area and not (placed.blocks or is_exit(class_name, obj.properties)):
            if terrain := self._terrain.of_object(layer, obj) or layer_terrain:
                self._add_terrain_object(
                    layer, placed, terrain._replace(blocks_sight=bool(rules.blocks_sight(obj)))
                )
                return True
            if rules.blocks_sight(obj):
                self._hiding_objects.append((layer, placed))
        return bool(mark) or not placed.has_extent

    def _add_terrain_object(self, layer: Layer, placed: Placed, terrain: TerrainType) -> None:
        self.log.count("terrain", layer.name, "object", str(terrain))
        self._add_patch(terrain, self._rounded(self._shaper.area(placed), placed, layer))

    def _add_patch(self, terrain: TerrainType, shapes: list[BaseGeometry]) -> None:
        if not self.patches or self.patches[-1].terrain != terrain:
            self.patches.append(Patch(terrain, []))
        self.patches[-1].shapes += shapes

    def _mark_object(self, rules: LayerRules, placed: Placed, mark: Mark) -> None:
        tile = placed.obj.tile.tile if placed.obj.tile else None
        self.log.marked(rules, mark, "object", placed.has_extent, bool(tile and tile.shapes))
        if mark.blocks and placed.has_extent:
            if tile:
                refuse_if_missing(tile)
                self._unmarked.check_hitbox(rules, placed.obj, mark)
            placed.blocks = True

    def _add_door(self, rules: LayerRules, placed: Placed) -> None:
        layer, obj = rules.layer, placed.obj
        if not placed.has_extent:
            self.log.notes.append(f"{layer}: {obj} is of class door, but has no size, so it closes nothing")
            return
        self._shaper.fill_areas(rules, [placed])
        (shape,) = self._rounded([shapely.union_all(placed.areas)], placed, layer)
        is_open = marks.truth(lookup(obj.properties, "open")) is True
        door = DoorPlan(obj.name or f"door {obj.id}", shape, is_open, rules.blocks_sight(obj) is not False)
        self.doors[door] = self._item(layer, placed)
        self.log.count("door", layer.name, "object", f'by the class "{obj.class_name}"')

    def _decide_unmarked(self) -> None:
        for rules, kinds, objects, mark in self._unmarked.decide(self._coverage()):
            with place(rules.layer):
                if rules.layer.cells:
                    self._mark_cells(rules, rules.layer.cells, {mark: kinds})
                for placed in objects:
                    with place(placed.obj):
                        self._mark_object(rules, placed, mark)
                self._shaper.fill_areas(rules, objects)
        self._unmarked.check_the_rest(self._coverage)
        self._add_hiding_places()

    def _coverage(self) -> Coverage:
        blocking = (placed for _, everything in self._placed for placed in everything if placed.blocks)
        areas = [area for placed in blocking for area in placed.areas]
        return Coverage(
            self.document, _by_offset(self._walls), areas, self.floor if self.floor_layers else None
        )

    def _add_hiding_places(self) -> None:
        """What hides and has no cost of its own becomes terrain, unless it has turned out to be a wall."""
        for rules, cells, kinds in self._hiding_cells:
            walls = {kind for owner, each in self._walls if owner is rules for kind in each.footprints}
            by_name: defaultdict[str, list[int]] = defaultdict(list)
            for kind in kinds:
                if kind not in walls:
                    by_name[terrain_name(rules.layer, rules.layer.tiles[kind].tile)].append(kind)
            for name, named in by_name.items():
                self._add_terrain_cells(rules.layer, cells, TerrainType(name, None, True), named)
        for layer, placed in self._hiding_objects:
            if not placed.blocks:
                self._add_terrain_object(
                    layer, placed, TerrainType(terrain_name(layer, placed.obj), None, True)
                )

    def _finish_object(self, rules: LayerRules, placed: Placed, reshape: Reshape | None) -> None:
        layer, obj = rules.layer, placed.obj
        item = self._item(layer, placed)
        if placed.blocks and reshape and (shapes := reshape(item)) is not None:
            with place(obj):
                placed.areas = (
                    [area for area in self._shaper.areas(shapes) if not area.is_empty] if shapes else []
                )
            placed.blocks = bool(placed.areas)
            item = self._item(layer, placed)
        self.by_id.setdefault(obj.id, item)
        if placed.blocks:
            areas, blocks_sight = (
                self._rounded(placed.areas, placed, layer),
                rules.blocks_sight(obj) is not False,
            )
            if rules.removable:
                self.removables.append(Loose(areas, item, blocks_sight))
            elif blocks_sight:
                self.obstacles += areas
            else:
                self._add_see_through(layer, terrain_name(layer, obj), areas, "object", 1)
        is_only_shape = placed.blocks or (placed.has_extent and rules.is_floor)
        if obj.name or obj.class_name or not is_only_shape or any(obj.property_sources):
            self.objects.append(item)

    def _item(self, layer: Layer, placed: Placed) -> MapObject:
        obj, map_name = placed.obj, self.document.name
        return MapObject(
            obj.name,
            obj.class_name,
            placed.middle,
            obj.properties,
            placed.shape,
            layer.name,
            obj.id,
            placed.blocks,
            map_name,
        )

    def _take_solid(self, rules: LayerRules, walls: WallLayer) -> WallLayer:
        """Sets apart the cells that can be removed or seen through, and gives the others."""
        layer, cells = rules.layer, walls.cells
        groups: defaultdict[str | None, WallLayer] = defaultdict(lambda: WallLayer(cells, {}))
        for kind, footprint in walls.footprints.items():
            tile = layer.tiles[kind].tile
            see_through_as = terrain_name(layer, tile) if rules.blocks_sight(tile) is False else None
            groups[see_through_as].footprints[kind] = footprint
        for name, group in groups.items():
            if rules.removable:
                areas = one_by_one(group, self._layout, layer.offset, self._vertices)
                self.removables += [Loose([area], None, name is None) for area in areas]
            elif name is not None:
                count = int(cells.counts[list(group.footprints)].sum())
                self._add_see_through(layer, name, self._covered([group], layer.offset), "cell", count)
        return WallLayer(cells, {}) if rules.removable else groups[None]

    def _add_see_through(
        self, layer: Layer, name: str, areas: list[BaseGeometry], unit: Unit, count: int
    ) -> None:
        """A wall that can be seen through is forbidden terrain."""
        terrain = TerrainType(name, math.inf, is_wall=True)
        self.log.count("terrain", layer.name, unit, str(terrain), count)
        self._add_patch(terrain, areas)

    def _covered(self, layers: list[WallLayer], offset: Point) -> list[BaseGeometry]:
        walls = Walls(layers, self._layout, Region.around([layer.cells.region for layer in layers]), offset)
        return [*walls.placed(self._vertices), walls.traced(blocked=True)]

    def _rounded(self, areas: list[BaseGeometry], placed: Placed, layer: Layer) -> list[BaseGeometry]:
        """The same areas, once it is recorded how far they may be from where they were drawn."""
        if error := self._shaper.rounding_error(placed.obj, layer):
            self.errors.update((id(area), (area, error)) for area in areas)
        return areas


def _by_offset(walls: list[tuple[LayerRules, WallLayer]]) -> dict[Point, list[WallLayer]]:
    layers: defaultdict[Point, list[WallLayer]] = defaultdict(list)
    for rules, layer in walls:
        if layer.footprints:
            layers[rules.layer.offset].append(layer)
    return layers
