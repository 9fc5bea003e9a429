"""Tracker: the locomotion of an agent that the game moves. It reads the game's object, and never moves it."""

from __future__ import annotations

import math
import reprlib
from collections import deque
from dataclasses import dataclass
from typing import Any, NoReturn

from .._core.arguments import Point, as_number, as_point
from ..scene.body_outline import BodyOutline
from .body import transitions
from .body.body import Body
from .ground import Ground
from .locomotion import Listener, Locomotion, StateName
from .targets import position_of

#: A move of more than its own size, at more than this many sizes a second, is a teleport unless it keeps that up.
_FASTEST_START = 30.0
#: The seconds over which the steps of a Rect are averaged, since it moves by whole pixels.
_SMOOTHING = 0.05
_LEAST_TIME = 1e-6


@dataclass
class Source:
    """The game's object, and the attribute of it that holds its Rect or its point, if it was given one."""

    thing: Any
    name: str | None
    #: False once the game has given the agent a radius or a size of its own.
    gives_size: bool

    def read(self) -> tuple[Point, BodyOutline | None]:
        """Its centre, and its outline if it tells one."""
        thing, name = self.thing, self.name
        if name is None:
            if not any(hasattr(thing, each) for each in ("position", "pos", "rect", "center")):
                raise TypeError(
                    f"track() needs something with a position, pos or rect, not {reprlib.repr(thing)}; "
                    'or name the attribute that holds its Rect, as in track(player, "hitbox")'
                )
            point, box = position_of(thing), getattr(thing, "rect", thing)
        else:
            box = getattr(thing, name)
            point = as_point(getattr(box, "center", box), f"the tracked object's {name}")
        if not self.gives_size:
            return point, None
        if hasattr(box, "center") and hasattr(box, "size"):
            width, height = map(abs, as_point(box.size, "the tracked object's size"))
            return point, BodyOutline.of_box(width, height) if width and height else BodyOutline()
        radius = getattr(box, "radius", getattr(thing, "radius", None))
        return point, None if radius is None else BodyOutline(
            as_number(radius, "the tracked object's radius", 0)
        )


class Tracker(Locomotion):
    """It is never ready, so no task runs. It needs no mesh, and may stand in a wall."""

    FITTED = frozenset(["radius", "size"])

    def __init__(
        self, ground: Ground, body: Body, options: dict[str, Any], listener: Listener, source: Source
    ) -> None:
        super().__init__(ground, body, options, listener)
        transitions.drive(body)
        body.is_hard = True
        self.source = source
        self._target = ground.commons.targets.track(source.thing, body, self._read)
        #: Its latest moves, each as x + yj with its time; and the velocity of the last, even if that was a teleport.
        self._moves: deque[tuple[complex, float]] = deque()
        self._latest = 0j
        self._is_failing = False

    def refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise ValueError(
            f"this agent tracks {reprlib.repr(self.source.thing)}, so only your game moves it; "
            "move that object, or use world.add_agent() for an agent that takes orders"
        )

    go_to = follow = steer = put = push = refuse
    place_at = nearest_place = place_toward = places_near = line_cost = refuse

    def note_place(self, point: Point) -> None:
        """Hears where the game has put its object, before the next update reads that."""
        self.body.x, self.body.y = point
        self.ground.bodies.disturb()

    def halt(self) -> None:
        """It has no goal."""

    def cross(self) -> None:
        """It takes no links."""

    def fit(self, must_have_room: bool = True) -> None:
        self.take_outline()
        self.ground.bodies.disturb()

    def set_option(self, name: str, value: Any) -> None:
        super().set_option(name, value)
        self.source.gives_size &= name not in self.FITTED

    def remove(self) -> None:
        self.ground.commons.targets.forget(self._target)

    @property
    def state(self) -> StateName:
        return "moving" if self.body.velocity_x or self.body.velocity_y else "idle"

    @property
    def waypoints(self) -> list[Point]:
        return [self.position]

    is_going = has_whole_path = False
    goal = path = None
    remaining = 0.0

    def _read(self, dt: float) -> None:
        """While the object cannot be read, the agent stands where it was. Only the first such error is raised."""
        try:
            point, outline = self.source.read()
        except Exception:
            self._move_to(self.position, dt)
            was_failing, self._is_failing = self._is_failing, True
            if was_failing:
                return
            raise
        self._is_failing = False
        if outline is not None and outline != self.outline:
            self.options.update(outline._asdict())
            self._tune()
            self.fit()
        self._move_to(point, dt)

    def _move_to(self, point: Point, dt: float) -> None:
        body, moves = self.body, self._moves
        move = complex(point[0] - body.x, point[1] - body.y)
        body.was_x, body.was_y, body.x, body.y = body.x, body.y, *point
        is_sudden = abs(move - self._latest * dt) > 0.5 * abs(move)
        is_teleport = is_sudden and abs(move) > body.size * max(_FASTEST_START * dt, 1.0)
        self.ground.bodies.disturb() if is_teleport else self.ground.bodies.note_motion()
        if dt <= _LEAST_TIME:
            return
        self._latest = move / dt
        is_whole = move == complex(round(move.real), round(move.imag))
        if is_teleport or not is_whole or any(abs(each - move) > math.sqrt(2.0) for each, _ in moves):
            moves.clear()
        moves.append((0j if is_teleport else move, dt))
        while sum([seconds for _, seconds in moves]) > _SMOOTHING + _LEAST_TIME and len(moves) > 1:
            moves.popleft()
        velocity = sum([each for each, _ in moves]) / sum([seconds for _, seconds in moves])
        body.velocity_x, body.velocity_y = body.moved_x, body.moved_y = velocity.real, velocity.imag
        body.stride = abs(velocity) * dt
        if velocity:
            way = velocity / abs(velocity)
            body.heading_x, body.heading_y = body.facing_x, body.facing_y = way.real, way.imag
