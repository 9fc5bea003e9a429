"""Turns objects of class `link` into Links."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping

import shapely

from .._core.arguments import LARGEST, Point
from ..errors import MapError
from ..features import Link, MapObject, plain_name
from .marks import truth
from .properties import ObjectId, lookup
from .terrain import as_amount

#: Of several object properties, one with such a name is the link's far end.
_TARGET_NAMES = ("target", "to", "destination")


def read_link(item: MapObject, by_id: Mapping[int, MapObject], scale: float) -> Link | None:
    """The scaled link, or None where the object is neither a line nor points at another."""
    ends = _ends(item, by_id)
    if ends is None:
        return None
    value = lookup(item.properties, "cost")
    cost = 0.0 if value is None else as_amount(value) * scale
    if not 0 <= cost <= LARGEST:
        raise MapError(f"a link's cost must be a number of pixels, at least 0, not {reprlib.repr(value)}")
    a, b = ((x * scale, y * scale) for x, y in ends)
    return Link(a, b, cost, truth(lookup(item.properties, "two_way")) is not False, item.name)


def _ends(item: MapObject, by_id: Mapping[int, MapObject]) -> tuple[Point, Point] | None:
    if isinstance(item.shape, shapely.LineString):
        return item.shape.coords[0], item.shape.coords[-1]
    name = _pointer(item)
    if name is None:
        return None
    target = by_id.get(item.properties[name])
    if target is None:
        raise MapError(f'its property "{name}" points at object {item.properties[name]}, which the map lacks')
    return item.position, target.position


def target_id(item: MapObject) -> int | None:
    """The id of the object at the far end of a link that is no line."""
    name = None if isinstance(item.shape, shapely.LineString) else _pointer(item)
    return None if name is None else int(item.properties[name])


def _pointer(item: MapObject) -> str | None:
    pointers = [name for name, value in item.properties.items() if isinstance(value, ObjectId) and value]
    return min(pointers, key=lambda name: plain_name(name) not in _TARGET_NAMES, default=None)
