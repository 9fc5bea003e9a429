"""Orders: what an agent was told to do, as plain values. Each holds the arguments of the call that gave it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias

from ..._core.arguments import Point
from ...place import Place


@dataclass(frozen=True)
class GoTo:
    """`goal` is a point, shapely geometry, an Obstacle or a Door; or one of those as a Place."""

    kind: ClassVar[str] = "go_to"
    goal: Any
    stopping_distance: float = 0.0


@dataclass(frozen=True)
class Follow:
    """`target` is an agent, or anything else with a position."""

    kind: ClassVar[str] = "follow"
    target: Any
    stopping_distance: float = 0.0
    keep_away: float = 0.0
    in_sight: bool = False
    give_up: float | None = None


@dataclass(frozen=True)
class Steer:
    """`velocity` is in pixels a second."""

    kind: ClassVar[str] = "steer"
    velocity: Point


@dataclass(frozen=True)
class Patrol:
    """`pause` is in seconds."""

    kind: ClassVar[str] = "patrol"
    points: tuple[Point | Place, ...]
    pause: float = 0.0


@dataclass(frozen=True)
class Wander:
    """`pause` is in seconds."""

    kind: ClassVar[str] = "wander"
    home: Point | Place
    distance: float
    pause: float = 1.0


@dataclass(frozen=True)
class Flee:
    """`threat` is a point, an agent, or anything else with a position."""

    kind: ClassVar[str] = "flee"
    threat: Any
    distance: float


Order: TypeAlias = GoTo | Follow | Steer | Patrol | Wander | Flee
