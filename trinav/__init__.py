"""Pathfinding for pygame: Tiled maps in, agents walking the shortest paths out."""

from .compiled import COMPILED
from .errors import MapError
from .features import Link, MapObject, Terrain
from .level import Level
from .path import Corridor, Path
from .report import Report
from .request import Request
from .scheduler import Scheduler
from .tiled import load_map

__all__ = [
    "COMPILED",
    "Corridor",
    "Level",
    "Link",
    "MapError",
    "MapObject",
    "Path",
    "Report",
    "Request",
    "Scheduler",
    "Terrain",
    "load_map",
]
