"""Others: the bodies that do not step, as steppers meet them."""

from __future__ import annotations

from ..avoidance.spatial_hash import SpatialHash
from ..body.body import Body
from ..body.route import line_distance
from ..body.states import State
from .stepper import Stepper

CROSSING = State.CROSSING
#: As shares of the two radii: the gap that a step must leave if it is to begin, and the gap at which it halts.
_ROOMY, _TIGHT = 0.9, 0.8
#: Below this share of its speed, a body counts as standing.
_STILL = 0.05


class Others:
    """Call `look` in each update. While `count` is 0, there is no need to ask anything else."""

    def __init__(self) -> None:
        self._hash = SpatialHash()
        self.count = 0

    def look(self, bodies: list[Body], stepping: type) -> None:
        """Takes those of the bodies whose pilots are not of that type."""
        self._hash.sort(
            [
                body
                for body in bodies
                if body.solid and body.state != CROSSING and type(body.pilot) is not stepping
            ]
        )
        self.count = self._hash.count

    def in_way(
        self, stepper: Stepper, x: float, y: float, run: float, rise: float, share: float, must_stand: bool
    ) -> Body | None:
        """Somebody that a straight move would run into. It may always move away from one."""
        near, own = self._hash, stepper.body
        if self.count == 0 or not own.solid:
            return None
        radius = self.radius(stepper)
        reach = radius + 0.5 * (abs(run) + abs(rise))
        for index in range(near.find(x + 0.5 * run, y + 0.5 * rise, reach, own.layer, near.count)):
            body = near.bodies[near.found[index]]
            is_ahead = (run == 0.0 and rise == 0.0) or (body.x - x) * run + (body.y - y) * rise > 0.0
            gap = line_distance(x, y, x + run, y + rise, body.x, body.y)
            if is_ahead and gap < share * (radius + body.radius) and (not must_stand or self.stands(body)):
                return body
        return None

    def barring(self, stepper: Stepper, direction: int, must_stand: bool) -> Body | None:
        """Somebody in the way of its next step."""
        run, rise = stepper.cells.vectors[3 * direction], stepper.cells.vectors[3 * direction + 1]
        return self.in_way(stepper, stepper.end_x, stepper.end_y, run, rise, _ROOMY, must_stand)

    def bars_move(self, stepper: Stepper, cell: int, direction: int) -> bool:
        """Whether somebody stands in the way of a move from any cell."""
        if self.count == 0:
            return False
        x, y = stepper.cells.centre(cell)
        run, rise = stepper.cells.vectors[3 * direction], stepper.cells.vectors[3 * direction + 1]
        return self.in_way(stepper, x, y, run, rise, _ROOMY, True) is not None

    def covering(self, stepper: Stepper, cell: int, must_stand: bool) -> Body | None:
        """Somebody that it would overlap in a cell."""
        if self.count == 0:
            return None
        x, y = stepper.cells.centre(cell)
        return self.in_way(stepper, x, y, 0.0, 0.0, _ROOMY, must_stand)

    def halting(self, stepper: Stepper, share: float) -> Body | None:
        """Somebody who has come into the way of its step, up to that share of it, which may lie behind."""
        ahead = min(share, 1.0) - stepper.share
        if ahead == 0.0:
            return None
        body = stepper.body
        return self.in_way(stepper, body.x, body.y, stepper.run * ahead, stepper.rise * ahead, _TIGHT, False)

    def radius(self, stepper: Stepper) -> float:
        """A stepper takes only its own cells, however large its body is."""
        cells = stepper.cells
        return min(stepper.body.size, 0.5 * cells.layout.cell_size * max(cells.span_u, cells.span_v))

    def stands(self, body: Body) -> bool:
        return abs(body.moved_x) + abs(body.moved_y) <= _STILL * body.speed

    def standing(self) -> list[Body]:
        return [body for body in self._hash.bodies if self.stands(body)]
