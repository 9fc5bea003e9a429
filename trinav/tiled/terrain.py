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
    cost: float

    def __str__(self) -> str:
        return f'"{self.name}" at cost {self.cost:g}'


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
        return self._terrain_type(tile.properties, tile.class_name or layer.name, f"{layer}: a tile")

    def of_object(self, layer: Layer, obj: TmxObject) -> TerrainType | None:
        if obj.tile and lookup(obj.properties, "cost") is not None:
            self._notes.append(f"{layer}: the cost of a tile object is taken as a price, and not as terrain")
            return None
        return self._terrain_type(obj.properties, obj.name or obj.class_name or layer.name, f"{layer}: {obj}")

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
