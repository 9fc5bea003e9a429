"""Decides what blocks, and says why. Each answer is the reason as the report words it, or None."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, TypeAlias

from ..errors import MapError
from ..features import plain_name
from .model import Layer, Tile, TmxObject
from .properties import truth

#: Layer names, or a function of (layer, name, class_name, properties) that says whether something blocks.
Collision: TypeAlias = str | Iterable[str] | Callable[[str, str, str, Mapping[str, Any]], object] | None

_LAYER_NAMES = {"collision", "collisions", "collider", "colliders", "collide", "solid", "blocked"}
_LAST_RESORT_NAMES = {"walls", "wall", "obstacles", "obstacle"}
_FLOOR_NAMES = {"navmesh", "walkable"}
_OBJECT_CLASSES = _LAYER_NAMES | {"wall", "obstacle", "blocker", "collision-line"}
_OBJECT_NAMES = {"wall", "blocker"}
#: The value at which each property blocks.
_PROPERTIES = dict.fromkeys(("collides", "collide", "collidable", "collision", "solid", "blocked"), True)
_TILE_PROPERTIES = {**_PROPERTIES, "walkable": False, "passable": False}


class Rules:
    """Nothing blocks. Each subclass is one way of marking what does."""

    def layer(self, layer: Layer) -> str | None:
        """Why everything on a layer blocks, which may be for the sake of a group around it."""
        for holder in layer.with_groups():
            if mark := self._mark(holder):
                return f"by its {mark}" if holder is layer else f"by the {mark} of {holder}"
        return None

    def tile(self, layer: Layer, tile: Tile, has_shapes: bool) -> str | None:
        """Why a tile blocks in a cell of a layer that does not block as a whole."""
        return None

    def obj(self, layer: Layer, obj: TmxObject, has_shapes: bool) -> str | None:
        """Why an object blocks on a layer that does not block as a whole."""
        return None

    def is_floor(self, layer: Layer) -> bool:
        return layer.kind == "objects" and plain_name(layer.name) in _FLOOR_NAMES

    def _mark(self, layer: Layer) -> str | None:
        return None


class Marks(Rules):
    """The names, classes and properties that maps commonly use."""

    def tile(self, layer: Layer, tile: Tile, has_shapes: bool) -> str | None:
        if has_shapes:
            return "by the tile's collision shapes"
        mark = _property_mark(tile.properties, _TILE_PROPERTIES)
        return mark and f"by the tile's {mark}"

    def obj(self, layer: Layer, obj: TmxObject, has_shapes: bool) -> str | None:
        if plain_name(obj.class_name) in _OBJECT_CLASSES:
            return f'by the class "{obj.class_name}"'
        if plain_name(obj.name) in _OBJECT_NAMES:
            return f'by the name "{obj.name}"'
        if mark := _property_mark(obj.properties, _TILE_PROPERTIES if obj.tile else _PROPERTIES):
            return f"by the {mark}"
        return "by the tile's collision shapes" if has_shapes else None

    def _mark(self, layer: Layer) -> str | None:
        if plain_name(layer.name) in _LAYER_NAMES:
            return "name"
        if plain_name(layer.class_name) in _LAYER_NAMES:
            return "class"
        return _property_mark(layer.properties, _PROPERTIES)


class LastResort(Rules):
    """Names that most maps use for art, and that count only where nothing else is marked."""

    def _mark(self, layer: Layer) -> str | None:
        return "name (nothing else is marked)" if plain_name(layer.name) in _LAST_RESORT_NAMES else None


class Listed(Rules):
    """The layers and groups that the user names."""

    def __init__(self, names: list[str]) -> None:
        self._names = {plain_name(name): name for name in names}

    def check(self, layers: list[Layer]) -> None:
        """Refuses a name that picks nothing that could block."""
        kinds = {(plain_name(layer.name), layer.kind == "image") for layer in layers}
        for plain, name in self._names.items():
            if (plain, False) in kinds:
                continue
            if (plain, True) in kinds:
                raise MapError(f'"{name}" is an image layer, which cannot block; draw shapes over it instead')
            raise MapError(f'it has no layer "{name}"; its layers are: {layer_names(layers)}')

    def is_floor(self, layer: Layer) -> bool:
        return super().is_floor(layer) and not self._mark(layer)

    def _mark(self, layer: Layer) -> str | None:
        return "place in the collision list" if plain_name(layer.name) in self._names else None


class Asked(Rules):
    """The user's own function."""

    def __init__(self, blocks: Callable[[str, str, str, Mapping[str, Any]], object]) -> None:
        self._blocks = blocks

    def tile(self, layer: Layer, tile: Tile, has_shapes: bool) -> str | None:
        return self._ask(layer, "", tile)

    def obj(self, layer: Layer, obj: TmxObject, has_shapes: bool) -> str | None:
        return self._ask(layer, obj.name, obj)

    def _ask(self, layer: Layer, name: str, item: Tile | TmxObject) -> str | None:
        blocks = self._blocks(layer.name, name, item.class_name, MappingProxyType(item.properties))
        return "by the collision function" if blocks else None


def rules_for(collision: Collision) -> Rules:
    """The rules that `load_map`'s argument asks for."""
    if collision is None:
        return Marks()
    if callable(collision):
        return Asked(collision)
    names = (
        list(collision) if isinstance(collision, Iterable) and not isinstance(collision, str) else [collision]
    )
    if not all(isinstance(name, str) for name in names):
        raise TypeError(
            "collision must be a list of layer names or a function of (layer, name, class_name, properties), "
            f"not {reprlib.repr(collision)}"
        )
    return Listed(names)


def layer_names(layers: list[Layer]) -> str:
    """The names, for an error message."""
    return ", ".join(dict.fromkeys(layer.name for layer in layers)) or "none"


def _property_mark(properties: Mapping[str, Any], marks: Mapping[str, bool]) -> str | None:
    for name, value in properties.items():
        blocking = marks.get(plain_name(name))
        if blocking is not None and truth(value) is blocking:
            return f'property "{name}"'
    return None
