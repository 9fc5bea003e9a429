"""Reads the `cost` properties that make layers, tiles and objects into terrain."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from .._core.arguments import LARGEST
from .model import Layer, Tile, TmxObject
from .properties import lookup


class TerrainType(NamedTuple):
    """A kind of terrain."""

    name: str
    #: None for terrain that only blocks sight, and leaves the cost as it is.
    cost: float | None
    blocks_sight: bool = False
    #: Whether it is a wall that can be seen through.
    is_wall: bool = False

    @property
    def rank(self) -> int:
        """The last terrain gives the cost where they overlap. So those with none come first, and walls last."""
        return 0 if self.cost is None else 2 if self.is_wall else 1

    def __str__(self) -> str:
        if self.is_wall:
            return f'"{self.name}", which is forbidden and can be seen across'
        cost = "" if self.cost is None else f" at cost {self.cost:g}"
        return f'"{self.name}"{cost}{", which blocks sight" if self.blocks_sight else ""}'


def terrain_name(layer: Layer, item: Tile | TmxObject) -> str:
    """An object's name, or else the class, or else the layer's name."""
    return (item.name if isinstance(item, TmxObject) else "") or item.class_name or layer.name


def as_amount(value: Any) -> float:
    """A property's value as a number, even if it was typed as a string; NaN where it is not one."""
    try:
        return float(value) if type(value) in (int, float, str) else math.nan
    except (ValueError, OverflowError):
        return math.nan


class TerrainReader:
    """Finds and names terrain. Maps have other uses for `cost`, so an unusable one is only noted."""

    def __init__(self, notes: list[str]) -> None:
        self._notes = notes

    def of_layer(self, layer: Layer) -> TerrainType | None:
        """From the layer or the nearest group around it, and named after that."""
        found = (
            self._terrain_type(holder.properties, holder.name, str(holder)) for holder in layer.with_groups()
        )
        return next(filter(None, found), None)

    def of_tile(self, layer: Layer, tile: Tile) -> TerrainType | None:
        return self._terrain_type(tile.properties, terrain_name(layer, tile), f"{layer}: a tile")

    def of_object(self, layer: Layer, obj: TmxObject) -> TerrainType | None:
        if obj.tile and lookup(obj.properties, "cost") is not None:
            self._notes.append(f"{layer}: the cost of a tile object is taken as a price, and not as terrain")
            return None
        return self._terrain_type(obj.properties, terrain_name(layer, obj), f"{layer}: {obj}")

    def _terrain_type(self, properties: Mapping[str, Any], name: str, holder: str) -> TerrainType | None:
        value = lookup(properties, "cost")
        if value is None:
            return None
        cost = as_amount(value)
        if 0 < cost <= LARGEST or cost == math.inf:
            return TerrainType(name, cost)
        self._notes.append(
            f"{holder} is not terrain, as its cost, {reprlib.repr(value)}, is no number above 0"
        )
        return None
