"""Checks what a game gives as a goal."""

from __future__ import annotations

from numbers import Real
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from ..._core.arguments import as_point
from ...geometry.shapes import as_geometry


def as_goal(goal: Any) -> Any:
    """A point as a tuple, a shape as valid shapely geometry, or an Obstacle or a Door as it is."""
    if type(goal) is tuple and len(goal) == 2 and type(goal[0]) is float:
        return as_point(goal, "goal")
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
