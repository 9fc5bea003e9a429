"""Decides which of a thing's marks wins, and gives the reason as the report words it.

The most specific mark wins: an object's, then its tile's, then its layer's, then each group's from the inside
out. Of one holder's marks, properties come before the class, and the class before the name.
"""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from ..errors import MapError
from ..features import plain_name
from . import marks
from .marks import Meaning, Reading
from .model import Document, Layer, Properties, Tile, TmxObject

Names: TypeAlias = str | Iterable[str] | None
#: A function of (layer, name, class_name, properties) that says whether something blocks.
Predicate: TypeAlias = Callable[[str, str, str, Mapping[str, Any]], object]
Collision: TypeAlias = Names | Predicate

_BLOCKS = {Meaning.BLOCKS: True, Meaning.OPEN: False, Meaning.ACTOR: False, Meaning.SENSOR: False}


class Mark(NamedTuple):
    """Whether something blocks, and why."""

    blocks: bool
    reason: str


class Choices:
    """The arguments that say what blocks, of `load_map`, checked. Names are keyed by plain name."""

    def __init__(self, collision: Collision, block: Names, ignore: Names, removable: Names = ()) -> None:
        self.uses_marks = collision is None
        self.predicate = collision if callable(collision) else None
        wanted = "layer names or a function of (layer, name, class_name, properties)"
        self.collision = {} if callable(collision) else _as_names(collision, "collision", wanted)
        self.block = _as_names(block, "block", "names of layers or classes")
        self.ignore = _as_names(ignore, "ignore", "names of layers or classes")
        self.removable = _as_names(removable, "removable", "layer names")
        for plain, name in self.ignore.items():
            if plain in self.block:
                raise ValueError(f'"{name}" is given both to block and to ignore; take it out of one')

    def check(self, document: Document) -> None:
        """Refuses a name that the map lacks, or one that cannot block."""
        layers = {plain_name(layer.name) for layer in document.layers if layer.kind != "image"}
        images = {plain_name(layer.name) for layer in document.layers} - layers
        listing = f"its layers are: {layer_names(document.layers)}"
        classes = document.class_names() if self.block or self.ignore else []
        known = layers | set(map(plain_name, classes))
        for plain, name in (*self.collision.items(), *self.block.items(), *self.removable.items()):
            if plain in images and plain not in known:
                raise MapError(f'"{name}" is an image layer, which cannot block; draw shapes over it instead')
        for plain, name in (self.collision | self.removable).items():
            if plain not in layers:
                raise MapError(f'it has no layer "{name}"; {listing}')
        for plain, name in (self.block | self.ignore).items():
            if plain not in known | images:
                raise MapError(
                    f'it has no layer or class "{name}"; {listing}; its classes are: {", ".join(classes) or "none"}'
                )

    def mark(self, *names: str) -> Mark | None:
        """What `block` or `ignore` says about the first of these names that either has."""
        if self.block or self.ignore:
            for name in filter(None, names):
                if plain_name(name) in self.ignore:
                    return Mark(False, f'by "{name}" in the ignore list')
                if plain_name(name) in self.block:
                    return Mark(True, f'by "{name}" in the block list')
        return None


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
        self.is_floor = (
            layer.kind == "objects" and plain_name(layer.name) in marks.FLOOR_NAMES and not is_listed
        )
        #: What the layer's name suggests, or the nearest group's, and whose name that is.
        is_guessed = choices.uses_marks and not self.chosen and not self.is_floor
        self.hint, self.named_after = _hint(holders) if is_guessed else (None, layer)

    def mark_of(self, item: Tile | TmxObject) -> Mark | None:
        """The winning mark of a tile in a cell, or of an object. None where nothing marks it."""
        chosen = self._choices.mark(item.class_name)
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
        return mark or (self._tile_mark(tile, inherits_class) if tile else None)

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

    def _tile_mark(self, tile: Tile, with_class: bool = True) -> Mark | None:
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
        if shapes and (mark or self.hint not in (Meaning.ACTOR, Meaning.SENSOR)):
            return Mark(True, "by the tile's collision shapes")
        if not shapes and any(shape.has_extent for shape in tile.shapes):
            return Mark(False, "by the marks on the tile's collision shapes")
        return None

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


def layer_names(layers: Iterable[Layer]) -> str:
    """The names, for a message."""
    return ", ".join(dict.fromkeys(layer.name for layer in layers)) or "none"


def _name_meaning(holder: Layer) -> Meaning | None:
    """Actors are objects. A tile layer named "Player" is usually the scenery at the player's depth."""
    meaning = marks.layer_meaning(holder.name)
    return None if meaning is Meaning.ACTOR and holder.kind == "tiles" else meaning


def _hint(holders: list[Layer]) -> tuple[Meaning | None, Layer]:
    """The nearest name that says anything, except that "Trees" in a group "Obstacles" are walls."""
    hints = [(meaning, holder) for holder in holders if (meaning := _name_meaning(holder))]
    definite = [pair for pair in hints if pair[0] not in (Meaning.SCENERY, Meaning.OBJECTS)]
    if definite and definite[0][0] is Meaning.WALLS:
        return definite[0]
    return hints[0] if hints else (None, holders[0])


def _word_mark(meaning: Meaning | None, reason: str) -> Mark | None:
    return Mark(_BLOCKS[meaning], reason) if meaning and meaning in _BLOCKS else None


def _as_names(given: Names, argument: str, wanted: str) -> dict[str, str]:
    if given is None:
        return {}
    names = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f"{argument} must be a list of {wanted}, not {reprlib.repr(given)}")
    return {plain_name(name): name for name in names}
