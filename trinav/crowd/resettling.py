"""Resettling: stands the agents on their world's next level, with their orders as they were."""

from __future__ import annotations

from typing import Any

from .._core.arguments import Point
from .body import Body
from .edit_reactions import check_route
from .replanning import adopt
from .services import Services
from .states import State, Trip
from .transitions import lose_goal, start_over

WALKING, CROSSING, UNPLACED, TO_GOAL = State.WALKING, State.CROSSING, State.UNPLACED, Trip.TO_GOAL


def resettle(services: Services) -> list[Body]:
    """Has each search again from the nearest floor. Gives those for whom there is no room, who stay where they are."""
    stranded = []
    #: For each mover of the last level, with links or without, and each radius: one that has been given the new.
    models: dict[tuple[Any, bool, float], Body] = {}
    for body in services.crowd.bodies():
        pilot = body.pilot
        if pilot in services.steppers:
            pilot.fit(must_have_room=False)
        if body.state == UNPLACED:
            continue
        model = models.setdefault((body.mover, body.takes_links, body.radius), body)
        if model is body:
            pilot.take_filter(pilot.new_filter(), True)
            body.mover = services.pathfinders.mover(pilot.mesh, pilot.filter)
        else:
            pilot.filter, body.mover, body.size = model.pilot.filter, model.mover, model.size
            body.door_gap = model.door_gap
            body.steering.clearance = 0.0
            body.goal.returns = 0
        if not _stand(body):
            stranded.append(body)
    return stranded


def _stand(body: Body) -> bool:
    """Until the new path comes it walks on along the old one, as far as that is clear, so that it does not stutter."""
    pilot, route, onward = body.pilot, body.route, _way_onward(body)
    body.triangle = -1 if body.state == CROSSING else body.mover.locate(-1, body.x, body.y)
    is_in_place = body.triangle >= 0
    if not is_in_place and body.state != CROSSING and pilot.put((body.x, body.y)):
        body.was_x, body.was_y = body.x, body.y
        body.triangle = body.mover.locate(-1, body.x, body.y)
    if body.is_asking:
        pilot.cancel()
    pilot.path = None
    start_over(body)
    if is_in_place and onward:
        adopt(body, onward, {}, route.cost, False, 1, (body.goal.x, body.goal.y))
        check_route(body, None, 0.0)
        lose_goal(body)
    return body.triangle >= 0 or body.state == CROSSING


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
