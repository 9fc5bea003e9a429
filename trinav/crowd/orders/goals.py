"""Checks what a game gives as a goal."""

from __future__ import annotations

from collections.abc import Iterator
from numbers import Real
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from ..._core.arguments import Point, as_point, as_points
from ...features import as_text
from ...geometry.shapes import as_geometry
from ...place import Place, as_place, is_place
from ...storage.plain_data import read_text, write_text


def as_goal(goal: Any) -> Any:
    """A point as a tuple, a shape as valid shapely geometry, an Obstacle or a Door as it is, or a Place."""
    if type(goal) is tuple and len(goal) == 2 and type(goal[0]) is float:
        return as_point(goal, "goal")
    if is_place(goal):
        if is_place(goal[1]):
            as_place(goal, "goal")
        return Place(as_text(goal[0], "a map's name"), as_goal(goal[1]))
    if isinstance(getattr(goal, "shape", None), BaseGeometry):
        shape = goal.shape
    elif _is_shape(goal):
        shape = goal = as_geometry(goal, "goal")
        if isinstance(shape, shapely.Point) and not shape.is_empty:
            return as_point((shape.x, shape.y), "goal")
        if not shape.is_valid:
            goal = shapely.make_valid(shape)
    else:
        return as_point(goal, "goal")
    if shape.is_empty:
        raise ValueError("goal is an empty shape, so there is nowhere to go")
    return goal


def _is_shape(goal: Any) -> bool:
    if isinstance(goal, BaseGeometry):
        return True
    try:
        return len(goal) == 4 or (not isinstance(goal[0], Real | str) and hasattr(goal[0], "__len__"))
    except (TypeError, LookupError):
        return False


def as_spot(value: Any, name: str) -> Point | Place:
    """A point, or a place in an atlas."""
    return as_place(value, name) if is_place(value) else as_point(value, name)


def as_spots(values: Any, name: str) -> tuple[Point | Place, ...]:
    """Any number of those, or the corners of a line or a polygon, such as a map object's."""
    shape = getattr(values, "shape", values)
    if isinstance(shape, shapely.Polygon):
        return tuple(as_points(shape.exterior.coords[:-1], name))
    if isinstance(shape, shapely.LineString):
        points = shape.coords[:]
        return tuple(as_points(points[:-1] if shape.is_closed else points + points[-2:0:-1], name))
    if is_place(values):
        return (as_place(values, name),)
    if isinstance(values, Iterator):
        values = list(values)
    if isinstance(values, list | tuple) and any(map(is_place, values)):
        return tuple([as_spot(each, f"each of {name}") for each in values])
    return tuple(as_points(values, name))


def write_spot(spot: Point | Place) -> list[Any]:
    """As plain data."""
    return [write_text(spot.map), list(spot.point)] if isinstance(spot, Place) else list(spot)


def read_spot(value: Any, name: str) -> Point | Place:
    """The reverse of `write_spot`."""
    if isinstance(value, list) and len(value) == 2 and isinstance(value[1], list):
        return as_place([read_text(value[0], name), value[1]], name)
    return as_point(value, name)
