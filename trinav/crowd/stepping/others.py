"""Others: the bodies that do not step, as steppers meet them."""

from __future__ import annotations

from ..avoidance.spatial_hash import SpatialHash
from ..body.body import Body
from ..body.route import length, line_distance
from ..body.states import State
from . import states
from .stepper import Stepper

HELD, CROSSING = State.HELD, State.CROSSING
NEVER = float("inf")
GOING = states.Mode.GOING
ANY, STANDING, FIRM = states.Heeded.ANY, states.Heeded.STANDING, states.Heeded.FIRM
#: As shares of the two radii: the gap that a step must leave if it is to begin, and the gap at which it halts.
_ROOMY, _TIGHT = 0.9, 0.8
#: Below this share of its speed, a body counts as standing.
_STILL = 0.05
#: Within this many of its sizes of a stepper's centre, a body's rim is right beside it.
_BESIDE = 2.5


class Others:
    """Call `look` in each update. While `count` is 0, there is no need to ask anything else."""

    def __init__(self) -> None:
        self._hash = SpatialHash()
        self.count = 0
        self._has_held_up = False

    def look(self, bodies: list[Body], stepping: type, guests: list[Body]) -> None:
        """Takes those of a map's bodies whose pilots are not of that type, and all the guests from other maps."""
        others = [body for body in bodies if type(body.pilot) is not stepping] + guests
        self._hash.sort([body for body in others if body.solid and body.state != CROSSING])
        self.count, self._has_held_up = self._hash.count, False
        for body in self._hash.bodies:
            self._has_held_up |= _is_held_up(body)

    def barring(self, stepper: Stepper, direction: int, which: int) -> Body | None:
        """Somebody in the way of its next step. `which` is one of `Heeded`."""
        run, rise = stepper.cells.vectors[3 * direction], stepper.cells.vectors[3 * direction + 1]
        return self._in_way(stepper, stepper.end_x, stepper.end_y, run, rise, _ROOMY, which)

    def bars_move(self, stepper: Stepper, cell: int, direction: int, which: int) -> bool:
        """The same, for a move from any cell."""
        if self.count == 0:
            return False
        x, y = stepper.cells.centre(cell)
        run, rise = stepper.cells.vectors[3 * direction], stepper.cells.vectors[3 * direction + 1]
        return self._in_way(stepper, x, y, run, rise, _ROOMY, which) is not None

    def covering(self, stepper: Stepper, cell: int, which: int) -> Body | None:
        """Somebody that it would overlap in a cell."""
        if self.count == 0:
            return None
        x, y = stepper.cells.centre(cell)
        return self._in_way(stepper, x, y, 0.0, 0.0, _ROOMY, which)

    def held_up_by(self, stepper: Stepper) -> Body | None:
        """A walker of its team that is right beside it, and has to pass through where it is."""
        near, own = self._hash, stepper.body
        if not (self._has_held_up and own.solid):
            return None
        for index in range(near.find(own.x, own.y, _BESIDE * own.size, own.layer, near.count)):
            body = near.bodies[near.found[index]]
            if body.team != own.team or body.goal.target is own or not _is_held_up(body):
                continue
            route, apart = body.route, self.radius(stepper) + body.radius
            is_at_end = length(route.x(route.last) - own.x, route.y(route.last) - own.y) < apart
            is_rival = is_at_end and stepper.trip.mode != GOING
            if not is_rival and route.distance_to(body.x, body.y, own.x, own.y) < _ROOMY * apart:
                return body
        return None

    def is_on_route(self, stepper: Stepper, cell: int, walker: Body) -> bool:
        """Whether it would be in a walker's way in a cell."""
        if not walker.route.active:
            return False
        x, y = stepper.cells.centre(cell)
        gap = walker.route.distance_to(walker.x, walker.y, x, y)
        is_ahead = gap < length(x - walker.x, y - walker.y)
        return is_ahead and gap < _ROOMY * (self.radius(stepper) + walker.radius)

    def _in_way(
        self, stepper: Stepper, x: float, y: float, run: float, rise: float, share: float, which: int
    ) -> Body | None:
        """Somebody that a straight move would run into. It may always move away from one."""
        near, own = self._hash, stepper.body
        if self.count == 0 or not own.solid:
            return None
        radius = self.radius(stepper)
        reach = radius + 0.5 * (abs(run) + abs(rise))
        for index in range(near.find(x + 0.5 * run, y + 0.5 * rise, reach, own.layer, near.count)):
            body = near.bodies[near.found[index]]
            if (which == STANDING and not self.stands(body)) or (which == FIRM and makes_way(body, own)):
                continue
            is_ahead = (run == 0.0 and rise == 0.0) or (body.x - x) * run + (body.y - y) * rise > 0.0
            if is_ahead and line_distance(x, y, x + run, y + rise, body.x, body.y) < share * (
                radius + body.radius
            ):
                return body
        return None

    def halting(self, stepper: Stepper, share: float) -> Body | None:
        """Somebody who has come into the way of its step, up to that share of it, which may lie behind."""
        ahead = min(share, 1.0) - stepper.share
        if ahead == 0.0:
            return None
        body = stepper.body
        return self._in_way(stepper, body.x, body.y, stepper.run * ahead, stepper.rise * ahead, _TIGHT, ANY)

    def radius(self, stepper: Stepper) -> float:
        """A stepper takes only its own cells, however large its body is."""
        cells = stepper.cells
        return min(stepper.body.size, 0.5 * cells.layout.cell_size * cells.breadth)

    def stands(self, body: Body) -> bool:
        return abs(body.moved_x) + abs(body.moved_y) <= _STILL * body.speed

    def near(self, stepper: Stepper, distance: float) -> list[Body]:
        near, own = self._hash, stepper.body
        count = near.find(own.x, own.y, distance, own.layer, near.count) if self.count and own.solid else 0
        return [near.bodies[near.found[index]] for index in range(count)]

    def standing(self) -> list[Body]:
        return [body for body in self._hash.bodies if self.stands(body)]


def makes_way(body: Body, stepping: Body) -> bool:
    """Whether a body would give way to that of a stepper which pressed on it."""
    return body.team == stepping.team and not body.is_firm()


def can_be_escorted(body: Body, stepper: Stepper) -> bool:
    """Whether a walker can take part in the plan for a stepper's jam. One that is in another is left to that."""
    if not makes_way(body, stepper.body) or body.progress.jam_at == NEVER or body.push_time > 0.0:
        return False
    is_on_same_map = body.pilot.ground is stepper.body.pilot.ground
    return is_on_same_map and 2.0 * body.radius <= stepper.cells.pitch and stepper.trip.target is not body


def _is_held_up(body: Body) -> bool:
    return body.route.active and (body.state == HELD or (body.is_going() and body.is_held_up()))
