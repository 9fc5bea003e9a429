"""SteppingAgent: the Agent that `method="steps"` gives."""

from __future__ import annotations

import math
from typing import Any

from .._core.arguments import Point, PointLike, as_point
from .agent import Agent, StateName
from .options import Option
from .orders import Follow, GoTo, Patrol, Steer
from .services import Services
from .stepper import Stepper, no_cell


class SteppingAgent(Agent):
    """An agent that glides from the centre of one cell to the next."""

    _pilot_class = Stepper
    _pilot: Stepper

    def __init__(
        self, services: Services, position: Point, data: Any, needs_room: bool = True, **settings: Any
    ) -> None:
        for name, value in settings.items():
            _check_option(name, getattr(Agent, name).check(value, name))
        super().__init__(services, position, data, needs_room, **settings)

    def push(self, offset: PointLike) -> None:
        """An agent that steps cannot be pushed."""
        raise _refusal("be pushed; set its position instead")

    def cross(self) -> None:
        """Ends the wait at a link: it appears at the far end, and walks on. Otherwise this does nothing."""
        with self._lock:
            self._pilot.cross()

    @property
    def cell(self) -> tuple[int, int]:
        """The cell that it is in. That changes halfway through a step."""
        with self._lock:
            return self._pilot.present_cell

    @property
    def position(self) -> Point:
        """Its centre. Setting this teleports it to the nearest free cell."""
        return self._pilot.position

    @position.setter
    def position(self, position: PointLike) -> None:
        point, pilot = as_point(position, "position"), self._pilot
        with self._lock:
            self._check_present()
            if pilot.exit is not None:  # an animation may carry it over anything
                self._body.x, self._body.y = point
                self._services.crowd.disturb()
            elif point != pilot.position:
                if not pilot.put(point):
                    raise no_cell(point)
                self._last_go_to = None

    @property
    def state(self) -> StateName:
        """One of "idle", "waiting" for a path or for room, "moving", "crossing" a link, "steered" or "removed"."""
        pilot = self._pilot
        if self.removed:
            return "removed"
        if pilot.exit is not None:
            return "crossing"
        if isinstance(pilot.order, Steer):
            return "steered"
        if not pilot.is_going:
            return "idle"
        return "waiting" if pilot.origin is None else "moving"

    @property
    def goal(self) -> Point | None:
        """Where it is bound, or None."""
        with self._lock:
            pilot, order = self._pilot, self._pilot.order
            task: Any = pilot.task
            if isinstance(order, Follow):
                return (task.target.x, task.target.y)
            if not pilot.is_going or isinstance(order, Steer):
                return None
            if isinstance(order, Patrol):
                return order.points[pilot.next_point]
            if isinstance(order, GoTo) and isinstance(order.goal, tuple):
                return order.goal
            return None if pilot.field is None else self.waypoints[-1]

    @property
    def waypoints(self) -> list[Point]:
        """Its position, then the centres of the cells that are still ahead of it."""
        with self._lock:
            pilot = self._pilot
            cells = pilot.field.route(pilot.cell) if pilot.is_going and pilot.field else []
            return [self.position, *map(pilot.cells.center, cells[pilot.origin is None :])]

    @property
    def remaining(self) -> float:
        """The distance left to walk to its present goal. While it has no path there, that is as the crow flies."""
        with self._lock:
            pilot = self._pilot
            if not pilot.is_going:
                return 0.0
            if pilot.field is None:
                return math.dist(self.position, self.goal or self.position)
            return math.dist(self.position, pilot.end) + pilot.field.length(pilot.cell)

    def _is_bound(self) -> bool:
        return self._pilot.is_going

    def _set(self, option: Option[Any], value: Any) -> None:
        _check_option(option.name, value)
        if option.name in ("avoidance", "layer"):  # these choose whose cells it keeps out of
            name, option = option.name, Option(option.check, changes_paths=True)
            option.name = name
        super()._set(option, value)


def agent_class(method: object) -> type[Agent]:
    """The class of an agent that has that method."""
    return SteppingAgent if isinstance(method, str) and method == "steps" else Agent


def _check_option(name: str, value: Any) -> None:
    if name in ("acceleration", "turn_rate") and value is not None:
        raise _refusal(f"have a limit on its {name}; leave that None")


def _refusal(what: str) -> ValueError:
    return ValueError(f'an agent with method="steps" cannot {what}')
