"""Pathfinding for pygame: Tiled maps in, agents walking the shortest paths out."""

from . import metrics
from .comparison import Comparison, Outcome, compare
from .compiled import COMPILED
from .crowd.agent import Agent
from .crowd.events import Event
from .errors import MapError, MapWarning
from .features import Link, MapObject, Terrain
from .grid import Grid
from .level import Level
from .mesh.funnel import funnel
from .mesh.navmesh import NavMesh
from .mesh.walker import Hit
from .obstacles import Door, Obstacle
from .path import Corridor, Path
from .report import Report
from .request import Request
from .scheduler import Scheduler
from .tiled import load_map
from .version import __version__
from .world import World

__all__ = [
    "COMPILED",
    "Agent",
    "Comparison",
    "Corridor",
    "Door",
    "Event",
    "Grid",
    "Hit",
    "Level",
    "Link",
    "MapError",
    "MapObject",
    "MapWarning",
    "NavMesh",
    "Obstacle",
    "Outcome",
    "Path",
    "Report",
    "Request",
    "Scheduler",
    "Terrain",
    "World",
    "__version__",
    "compare",
    "funnel",
    "load_map",
    "metrics",
]
