"""Pathfinding for pygame: Tiled maps in, agents walking the shortest paths out."""

from .compiled import COMPILED
from .errors import MapError
from .features import Link, MapObject, Terrain
from .level import Level
from .path import Corridor, Path

__all__ = [
    "COMPILED",
    "Corridor",
    "Level",
    "Link",
    "MapError",
    "MapObject",
    "Path",
    "Terrain",
]
