"""Resettling: stands the walkers on their map's next level, with their goals as they were."""

from __future__ import annotations

from ..._core.arguments import Point
from ..body.body import Body
from ..body.edit_reactions import check_route
from ..body.replanning import adopt
from ..body.states import State, Trip
from ..body.transitions import lose_goal, start_over
from .footing import Roster
from .walker import Walker

WALKING, CROSSING, TO_GOAL = State.WALKING, State.CROSSING, Trip.TO_GOAL


def resettle(walkers: list[Walker], roster: Roster) -> None:
    """Has each search again from the nearest floor."""
    #: For each mover of the last level, with links or without, and each radius: one that has been given the new.
    models: dict[tuple[object, bool, float], Walker] = {}
    for walker in walkers:
        body = walker.body
        walker.router.plan.forget_floor()
        if walker in roster.unplaced:
            continue
        model = models.setdefault((body.mover, body.takes_links, body.radius), walker)
        if model is walker:
            walker.take_filter(walker.new_filter())
            body.mover = walker.ground.pathfinders.mover(walker.router.mesh, walker.filter)
        else:
            walker.filter, body.mover, body.size = model.filter, model.body.mover, model.body.size
            body.door_gap = model.body.door_gap
            body.steering.clearance = 0.0
            body.goal.returns = 0
        _stand(walker)


def _stand(walker: Walker) -> None:
    """Until the new path comes it walks on along the old one, as far as that is clear, so that it does not stutter."""
    body = walker.body
    body.triangle = -1 if body.state == CROSSING else body.mover.locate(-1, body.x, body.y)
    if body.state != CROSSING and (body.triangle < 0 or not walker.is_ready):
        walker.find_footing()
        body.was_x, body.was_y = body.x, body.y
        return
    onward, cost = _way_onward(body), body.route.cost
    if body.is_asking:
        walker.router.cancel()
    walker.router.path = None
    start_over(body)
    if onward:
        adopt(body, onward, {}, cost, False, 1, (body.goal.x, body.goal.y))
        check_route(body, None, 0.0)
        lose_goal(body)


def _way_onward(body: Body) -> list[Point]:
    """Its position and its waypoints up to the next link, if it is walking to its goal."""
    route = body.route
    if body.state != WALKING or not route.active or route.trip != TO_GOAL:
        return []
    points = [(body.x, body.y)]
    for index in range(route.next, route.last + 1):
        points.append((route.x(index), route.y(index)))
        if route.is_link(index):
            break
    return points
