"""Decides which of a thing's marks wins, and gives the reason as the report words it.

The most specific mark wins: an object's, then its tile's, then its layer's, then each group's from the inside
out. Of one holder's marks, properties come before the class, and the class before the name.
"""

from __future__ import annotations

from types import MappingProxyType

from ..features import plain_name
from . import marks
from .choices import Choices, Mark, Use
from .marks import Meaning, Reading
from .model import Layer, Properties, Tile, TmxObject

_BLOCKS = {Meaning.BLOCKS: True, Meaning.OPEN: False, Meaning.ACTOR: False, Meaning.SENSOR: False}


BY_SHAPES = Mark(True, "by the tile's collision shapes")
_AS_PICKUP = Mark(False, "as something to pick up")
AS_ITEM = Mark(False, "as an item")


class LayerRules:
    """The rules for one layer and all that is on it."""

    def __init__(self, layer: Layer, choices: Choices) -> None:
        self.layer = layer
        self._choices = choices
        self._solid_shapes: dict[Tile, tuple[TmxObject, ...]] = {}
        holders = layer.with_groups()
        #: The names in `removable` that the layer, or a group around it, has.
        self.removable = {plain_name(holder.name) for holder in holders} & choices.removable.keys()
        #: The marks whose values are neither true nor false, by name.
        self.unclear: dict[str, Reading] = {}
        #: What `block` or `ignore` says about the layer, or about a group around it.
        self.chosen = choices.mark(*(name for holder in holders for name in (holder.name, holder.class_name)))
        #: The mark of the layer or of the nearest group that has one.
        self.mark = next(filter(None, map(self._holder_mark, holders)), None)
        if self.chosen and not self.chosen.blocks:
            self.mark = self.chosen
        is_listed = self.mark and self.mark.blocks and (self.chosen or not choices.uses_marks)
        self.is_floor_chosen = layer.kind != "group" and any(
            plain_name(each.name) in choices.floor for each in holders
        )
        self.is_floor = self.is_floor_chosen or (
            layer.kind == "objects" and plain_name(layer.name) in marks.FLOOR_NAMES and not is_listed
        )
        #: Whether names may decide about what has no mark, or put it in doubt.
        self.is_guessed = choices.uses_marks and not self.chosen and not self.is_floor
        #: What the layer's name suggests, or the nearest group's, and whose name that is.
        self.hint, self.named_after = _hint(holders) if self.is_guessed else (None, layer)
        self._sight = self._sight_in([holder.properties for holder in holders])

    def mark_of(self, item: Tile | TmxObject) -> Mark | None:
        """The winning mark of a tile in a cell, or of an object. None where nothing marks it."""
        chosen = self._choices.mark_of(item)
        if chosen and chosen.blocks and self._choices.uses_marks and isinstance(item, TmxObject):
            own = self._property_mark(item.property_sources[:1], "the")
            return own if own and not own.blocks else chosen
        if chosen or (self.chosen and not self.chosen.blocks):
            return chosen or self.chosen
        if ask := self._choices.predicate:
            name = item.name if isinstance(item, TmxObject) else ""
            blocks = ask(self.layer.name, name, item.class_name, MappingProxyType(item.properties))
            return Mark(True, "by the collision function") if blocks else self.mark
        if not self._choices.uses_marks:
            return self.mark
        own = self._tile_mark(item) if isinstance(item, Tile) else self._object_mark(item)
        agrees = own is None or (own.blocks and self.mark and self.mark.blocks)
        return self.mark if agrees else own

    def use_of(self, item: Tile | TmxObject) -> Use | None:
        """What a thing is in a side view, if it is neither solid nor open. Then its mark does not count."""
        return None

    def blocks_sight(self, item: Tile | TmxObject) -> bool | None:
        """What the most specific `blocks_sight` property says, or None where there is none."""
        own = self._sight_in([item.properties]) if item.properties else None
        return self._sight if own is None else own

    def _sight_in(self, sources: list[Properties]) -> bool | None:
        for reading in filter(None, map(marks.read_sight, sources)):
            if reading.blocks is not None:
                return reading.blocks
            self.unclear.setdefault(reading.name, reading)
        return None

    def solid_shapes(self, tile: Tile) -> tuple[TmxObject, ...]:
        """The collision shapes by which the tile blocks, if it does."""
        if tile.shapes and tile not in self._solid_shapes:
            self._solid_shapes[tile] = self._find_solid_shapes(tile)
        return self._solid_shapes.get(tile, ())

    def _find_solid_shapes(self, tile: Tile) -> tuple[TmxObject, ...]:
        marked = [(shape, self._shape_mark(shape)) for shape in tile.shapes if shape.has_extent]
        solid = tuple(shape for shape, mark in marked if mark and mark.blocks)
        if solid and self._choices.uses_marks:
            own = self._property_mark(tile.property_sources, "the tile's")
            if own and not own.blocks:
                return solid
        return tuple(shape for shape, mark in marked if not mark or mark.blocks)

    def _holder_mark(self, holder: Layer) -> Mark | None:
        mark = self._choices.mark(holder.name, holder.class_name)
        if mark:
            return mark
        owner, of_group = ("its", "") if holder is self.layer else ("the", f" of {holder}")
        if not self._choices.uses_marks:
            is_listed = plain_name(holder.name) in self._choices.collision
            return Mark(True, f"by {owner} place in the collision list{of_group}") if is_listed else None
        mark = (
            self._property_mark(holder.property_sources, owner)
            or _word_mark(marks.class_meaning(holder.class_name), f"by {owner} class")
            or _word_mark(_name_meaning(holder), f"by {owner} name")
        )
        return mark and Mark(mark.blocks, mark.reason + of_group)

    def _object_mark(self, obj: TmxObject) -> Mark | None:
        tile = obj.tile.tile if obj.tile else None
        inherits_class = tile is not None and tile.class_name == obj.class_name
        mark = self._own_mark(obj, "" if inherits_class else obj.class_name)
        return mark or (self._tile_mark(tile, obj) if tile else None)

    def _shape_mark(self, shape: TmxObject) -> Mark | None:
        mark = self._choices.mark(shape.class_name)
        if mark or not self._choices.uses_marks:
            return mark
        is_sensor = marks.is_sensor_shape(shape.class_name) or marks.is_sensor_shape(shape.name)
        return self._own_mark(shape, shape.class_name) or (Mark(False, "as a sensor") if is_sensor else None)

    def _own_mark(self, obj: TmxObject, class_name: str) -> Mark | None:
        return (
            self._property_mark(obj.property_sources, "the")
            or _word_mark(marks.class_meaning(class_name), f'by the class "{class_name}"')
            or _word_mark(marks.name_meaning(obj.name), f'by the name "{obj.name}"')
        )

    def _tile_mark(self, tile: Tile, obj: TmxObject | None = None) -> Mark | None:
        with_class = obj is None or obj.class_name == tile.class_name
        mark = self._property_mark(tile.property_sources[: None if with_class else -1], "the tile's")
        shapes = self.solid_shapes(tile)
        if mark and not mark.blocks:
            says_solid = (self._property_mark(shape.property_sources, "the tile shape's") for shape in shapes)
            return next(filter(None, says_solid), mark)
        if not mark and with_class and tile.class_name:
            mark = _word_mark(
                marks.class_meaning(tile.class_name), f'by the tile\'s class "{tile.class_name}"'
            )
        if mark and not (mark.blocks and shapes):
            return mark
        if shapes and not mark and (pickup := self._pickup_mark(tile, obj)):
            return None if self.mark and self.mark.blocks else pickup
        if shapes and (mark or self.hint not in (Meaning.ACTOR, Meaning.SENSOR)):
            return BY_SHAPES
        if not shapes and any(shape.has_extent for shape in tile.shapes):
            return Mark(False, "by the marks on the tile's collision shapes")
        return None

    def _pickup_mark(self, tile: Tile, obj: TmxObject | None) -> Mark | None:
        """The most specific label decides, so a chest on a layer of "Loot" keeps its shapes."""
        item = obj or tile
        for label in filter(None, (item.class_name, obj and obj.name, marks.kind_of(item.properties))):
            if marks.class_meaning(label) is Meaning.SCENERY:
                return None
            if marks.is_pickup(label):
                return _AS_PICKUP
        if self.hint is Meaning.PICKUP or (tile.image.file and marks.is_pickup(tile.image.file.stem, True)):
            return _AS_PICKUP
        return AS_ITEM if self.hint is Meaning.ITEMS else None

    def _property_mark(self, sources: tuple[Properties, ...], owner: str) -> Mark | None:
        """From the first source that has one. Where its marks disagree, a sensor wins, and then a wall."""
        for properties in filter(None, sources):
            clear = []
            for reading in marks.read_marks(properties):
                if reading.blocks is None:
                    self.unclear.setdefault(reading.name, reading)
                else:
                    clear.append(reading)
            if clear:
                winner = max(clear, key=lambda reading: (reading.is_sensor, bool(reading.blocks)))
                return Mark(bool(winner.blocks), f'by {owner} property "{winner.name}"')
        return None


def _name_meaning(holder: Layer) -> Meaning | None:
    """Actors are objects. A tile layer named "Player" is usually the scenery at the player's depth."""
    meaning = marks.layer_meaning(holder.name)
    return None if meaning is Meaning.ACTOR and holder.kind == "tiles" else meaning


def _hint(holders: list[Layer]) -> tuple[Meaning | None, Layer]:
    """The nearest name that says anything, except that "Trees" in a group "Obstacles" are walls."""
    hints = [(meaning, holder) for holder in holders if (meaning := _name_meaning(holder))]
    definite = [pair for pair in hints if pair[0] not in (Meaning.SCENERY, Meaning.OBJECTS, Meaning.ITEMS)]
    if definite and definite[0][0] is Meaning.WALLS:
        return definite[0]
    return hints[0] if hints else (None, holders[0])


def _word_mark(meaning: Meaning | None, reason: str) -> Mark | None:
    return Mark(_BLOCKS[meaning], reason) if meaning and meaning in _BLOCKS else None
