"""Pathfinding for pygame: Tiled maps in, agents walking the shortest paths out."""

from . import metrics
from .compiled import COMPILED
from .errors import MapError
from .features import Link, MapObject, Terrain
from .grid import Grid
from .level import Level
from .mesh.funnel import funnel
from .mesh.navmesh import NavMesh
from .mesh.walker import Hit
from .path import Corridor, Path
from .report import Report
from .request import Request
from .scheduler import Scheduler
from .tiled import load_map

__all__ = [
    "COMPILED",
    "Corridor",
    "Grid",
    "Hit",
    "Level",
    "Link",
    "MapError",
    "MapObject",
    "NavMesh",
    "Path",
    "Report",
    "Request",
    "Scheduler",
    "Terrain",
    "funnel",
    "load_map",
    "metrics",
]
