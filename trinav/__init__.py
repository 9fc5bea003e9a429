"""Pathfinding for pygame: Tiled maps in, agents walking the shortest paths out."""

from .compiled import COMPILED
from .errors import MapError
from .features import Link, MapObject, Terrain
from .level import Level
from .path import Corridor, Path
from .request import Request
from .scheduler import Scheduler

__all__ = [
    "COMPILED",
    "Corridor",
    "Level",
    "Link",
    "MapError",
    "MapObject",
    "Path",
    "Request",
    "Scheduler",
    "Terrain",
]
