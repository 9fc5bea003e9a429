"""Pathfinding for pygame: Tiled maps in, agents walking the shortest paths out."""

from . import metrics
from ._core.compiled import COMPILED
from .comparison import Comparison, Outcome, compare
from .crowd.agent import Agent
from .crowd.events import Event
from .crowd.locomotion import Controls
from .errors import MapError, MapWarning
from .features import Link, MapObject, Terrain
from .grid import Grid
from .ledges.jumping import Jumping
from .ledges.ledges import Ledges
from .ledges.trail import Move
from .level import Level
from .mesh.navmesh import NavMesh
from .mesh.query.move_along_surface import Hit
from .mesh.search.funnel import funnel
from .path import Corridor, Path
from .place import Place
from .report import Report
from .routing.gates import AtlasLink, Ramp
from .routing.route import Route
from .scheduling.request import Request
from .scheduling.scheduler import Scheduler
from .tiled import load_map
from .version import __version__
from .world.atlas import Atlas
from .world.edits import Door, Ladder, Obstacle, Platform, TerrainArea
from .world.load_atlas import load_atlas
from .world.world import World

__all__ = [
    "COMPILED",
    "Agent",
    "Atlas",
    "AtlasLink",
    "Comparison",
    "Controls",
    "Corridor",
    "Door",
    "Event",
    "Grid",
    "Hit",
    "Jumping",
    "Ladder",
    "Ledges",
    "Level",
    "Link",
    "MapError",
    "MapObject",
    "MapWarning",
    "Move",
    "NavMesh",
    "Obstacle",
    "Outcome",
    "Path",
    "Place",
    "Platform",
    "Ramp",
    "Report",
    "Request",
    "Route",
    "Scheduler",
    "Terrain",
    "TerrainArea",
    "World",
    "__version__",
    "compare",
    "funnel",
    "load_atlas",
    "load_map",
    "metrics",
]
