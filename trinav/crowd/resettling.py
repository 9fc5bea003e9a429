"""Resettling: stands an agent on its world's next level, with its orders as they were."""

from __future__ import annotations

from . import replanning, transitions
from .edit_reactions import check_route
from .groups import MemberTask
from .pilot import Pilot
from .states import State, Trip
from .stepper import Stepper


def resettle(pilot: Pilot) -> bool:
    """Has it search again from the nearest floor. Says False if there is no room for it, and leaves it there.

    Until the new path comes it walks on along the old one, as far as that is clear, so that it does not stutter.
    """
    body, route, before = pilot.body, pilot.body.route, pilot.position
    for task in pilot.task, *pilot.queue:
        if isinstance(task, MemberTask):
            task.group.drop_path()
    if isinstance(pilot, Stepper):
        pilot.fit(must_have_room=False)
    if body.state == State.UNPLACED:
        return True
    onward = []
    if body.state == State.WALKING and route.active and route.trip == Trip.TO_GOAL:
        last = min([leg for leg in route.links if leg >= route.next], default=route.last)
        onward = route.points_from(route.next)[: last - route.next + 1]
    pilot.take_filter(pilot.new_filter(), True)
    body.mover, body.triangle = pilot.services.pathfinders.mover(pilot.mesh, pilot.filter), -1
    if body.state != State.CROSSING:
        pilot.put(before)
    pilot.replan(at_once=False)
    if body.state == State.CROSSING:
        return True
    body.triangle = body.mover.locate(-1, body.x, body.y)
    if pilot.position != before:
        body.was_x, body.was_y = pilot.position
    elif onward and body.triangle >= 0 and body.state == State.WALKING and not route.active:
        replanning.adopt(body, [before, *onward], {}, route.cost, False, 1, (body.goal.x, body.goal.y))
        check_route(body, None, 0.0)
        transitions.lose_goal(body)
    return body.triangle >= 0
