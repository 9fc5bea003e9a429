"""VelocityChoice: turns a body's wish into a velocity that meets no neighbour and no wall soon."""

from __future__ import annotations

from ..body import states
from ..body.body import Body
from ..body.path_following import walk, would_stray
from ..body.route import length
from .neighbourhood import Neighbourhood
from .orca import HalfPlanes

_LONGEST_STEP, _PILED, _PRESSING = states.LONGEST_STEP, states.PILED, states.PRESSING
#: How many beats ahead a body avoids collisions.
_HORIZON = 3.0
#: The share that strain takes off the distance that two bodies try to keep.
_SQUEEZE = 0.18
#: The beats without progress after which a body is stuck: among those who stand, and in a queue.
_PATIENCE, _QUEUE_PATIENCE = 30.0, 200.0
#: The share of the two radii that a body keeps from another team, whatever its strain.
_FROM_STRANGERS = 0.9
#: With this much strain, one that is held up may step onto costly ground.
_HEMMED_IN = 0.9
#: In sizes: how far a body looks for walls in the open, so that it need not look again for some steps.
_WALL_SIGHT = 3.0


class VelocityChoice:
    """Works on the body whose neighbourhood was last surveyed."""

    def __init__(self, neighbourhood: Neighbourhood) -> None:
        self._neighbourhood = neighbourhood
        self._planes = HalfPlanes(states.MOST_NEIGHBOURS + 32)

    def choose(self, body: Body, dt: float) -> None:
        """Takes the step."""
        if body.steering.leader is None and body.is_all_but_there():
            self._neighbourhood.move(body, body.wish_x, body.wish_y, dt)
            return
        planes = self._planes
        self._heed_neighbours(body)
        keeps_to_route = body.straight and planes.allow(body.wish_x, body.wish_y)
        if keeps_to_route and body.stride < self._neighbourhood.slack:
            body.steering.is_free = True
            walk(body, dt)
            return
        speed = min(body.speed, _LONGEST_STEP * body.size / dt)
        if body.steering.leader is None and body.acceleration * dt < speed:
            speed = min(speed, length(body.velocity_x, body.velocity_y) + body.acceleration * dt)
        if not body.is_clear_for(speed * dt):
            self._heed_walls(body, speed * dt, dt)
        x, y = body.wish_x, body.wish_y
        if not keeps_to_route:
            inertia = body.size / (body.size + body.speed * body.steering.coasted)  # against jitter
            x += (body.velocity_x - x) * inertia
            y += (body.velocity_y - y) * inertia
        scale = min(speed / max(length(x, y), 1e-300), 1.0)
        planes.solve(x * scale, y * scale, speed)
        x, y = planes.x, planes.y
        is_hemmed_in = body.steering.strain >= _HEMMED_IN and body.is_held_up()
        if body.mover.filtered.weighted and not is_hemmed_in and would_stray(body, x * dt, y * dt):
            pace = min(
                max(x * body.ahead_x + y * body.ahead_y, 0.0), (body.remaining() - body.route.beyond) / dt
            )
            x = body.ahead_x * pace
            y = body.ahead_y * pace
        self._neighbourhood.move(body, x, y, dt)

    def _heed_neighbours(self, body: Body) -> None:
        """Adds a rule for each neighbour. One who moves is trusted with a share of the avoiding, by its mass."""
        neighbourhood = self._neighbourhood
        near = neighbourhood.neighbours
        beat = body.beat()
        self._planes.begin(body.velocity_x, body.velocity_y, _HORIZON * beat)
        squeeze = 1.0 - _SQUEEZE * min(body.steering.strain / _PRESSING, 1.0)
        queueing = False
        # Of two that move as one, neither may slow down. So one that is blocked takes a stranger to stand still.
        is_blocked = body.steering.strain > _PRESSING and body.progress.stalled > 0.0
        for index in range(neighbourhood.count):
            if neighbourhood.distance[index] >= _PILED * neighbourhood.apart[index]:
                other = neighbourhood.other[index]
                velocity_x = near.velocity_x[other]
                velocity_y = near.velocity_y[other]
                queueing |= velocity_x != 0.0 or velocity_y != 0.0
                apart = neighbourhood.apart[index] * max(squeeze, near.firmness[other])
                if near.team[other] != body.team:
                    apart = max(apart, neighbourhood.apart[index] * _FROM_STRANGERS)
                    if is_blocked:
                        velocity_x = velocity_y = 0.0
                        apart = min(apart, neighbourhood.distance[index])
                moving = velocity_x != 0.0 or velocity_y != 0.0
                share = near.mass[other] / (body.mass + near.mass[other]) if moving else 1.0
                self._planes.avoid(
                    neighbourhood.run[index], neighbourhood.rise[index], velocity_x, velocity_y, apart, share
                )
        body.progress.patience = max(
            body.progress.patience, (_QUEUE_PATIENCE if queueing else _PATIENCE) * beat
        )

    def _heed_walls(self, body: Body, stride: float, dt: float) -> None:
        """Adds a rule for each wall within a stride, and notes how far off the nearest is."""
        mover = body.mover
        body.triangle = mover.locate(body.triangle, body.x, body.y)
        if body.triangle < 0:
            return
        # Beside a wall there is no clear disc to be had, so it is not worth looking far for one.
        reach = _WALL_SIGHT * body.size if body.steering.clearance > stride else 2.0 * stride
        clearance = reach if mover.guard is None else 0.0
        for wall in range(mover.walls_near(body.triangle, body.x, body.y, reach)):
            x = body.x - mover.walls[4 * wall]
            y = body.y - mover.walls[4 * wall + 1]
            run = mover.walls[4 * wall + 2] - mover.walls[4 * wall]
            rise = mover.walls[4 * wall + 3] - mover.walls[4 * wall + 1]
            span = length(run, rise)
            along = (x * run + y * rise) / span
            across = (run * y - rise * x) / span
            clearance = min(clearance, length(across, max(-along, along - span, 0.0)))
            # Beyond a wall's end its line forbids too much, and sliding deals with the corner.
            if 0.01 * body.size < along < span - 0.01 * body.size and -0.01 * body.size < across < stride:
                self._planes.add(-rise / span, run / span, -max(across, 0.0) / dt)
        body.steering.clear_x = body.x
        body.steering.clear_y = body.y
        body.steering.clearance = clearance
