"""Resettling: stands the walkers on their map's next level, with their goals as they were.

Until that level's mesh is built, a walker is *guarded*. It goes on over the last mesh, but only where the new outlines
allow it too, and it asks for no path. Then it is resettled once more.
"""

from __future__ import annotations

from collections.abc import Iterable

from ...mesh.query.move_along_surface import SurfaceMover
from ...scene.body_outline import BodyOutline
from ...scene.query_filter import QueryFilter
from ...scene.unmeshed_floor import Outlines, UnmeshedFloor
from ..body.body import Body
from ..body.edit_reactions import check_route
from ..body.route import length
from ..body.states import State, Trip
from ..body.transitions import lose_goal, start_over
from .footing import Footing, Roster
from .walker import Walker

WALKING, CROSSING, TO_GOAL = State.WALKING, State.CROSSING, Trip.TO_GOAL

#: A guarded walker's route is checked this many sizes beyond its next step, in case it cuts a corner.
_FORESIGHT = 4.0


def resettle(walkers: list[Walker], roster: Roster, may_wait: bool) -> None:
    """Has each search again from the nearest floor. Unless they `may_wait` for their meshes, those are built now."""
    #: For each mover that they had, with links or without, and each radius: the new filter and mover, and the first
    #: body that was given them.
    models: dict[tuple[object, bool, float], tuple[QueryFilter, SurfaceMover, Body]] = {}
    for walker in walkers:
        body = walker.body
        walker.router.plan.forget_floor()
        if walker in roster.unplaced:
            continue
        key = (body.mover, body.takes_links, body.radius)
        if key not in models:
            walker.take_filter(walker.new_filter())
            models[key] = walker.filter, _mover_for(walker, may_wait), body
        walker.filter, body.mover, model = models[key]
        body.size, body.door_gap = model.size, model.door_gap
        body.steering.clearance = 0.0
        body.goal.returns = 0
        if body.mover.guard is None:
            roster.guarded.pop(walker, None)
        else:
            roster.guarded[walker] = None
        _stand(walker)


def look_ahead(walkers: Iterable[Footing], dt: float) -> None:
    """Cuts short the routes of those guarded ones who would meet a wall in that time.

    To check every route whole when the level changes would hold up that frame.
    """
    for walker in walkers:
        body = walker.body
        if body.route.active and not _is_clear_for(body, body.speed * dt + _FORESIGHT * body.size):
            check_route(body, None, 0.0)


def _is_clear_for(body: Body, distance: float) -> bool:
    route, guard, x, y = body.route, body.mover.guard, body.x, body.y
    for index in range(route.next, route.last + 1):
        run, rise = route.x(index) - x, route.y(index) - y
        share = min(distance / max(length(run, rise), 1e-100), 1.0)
        # One that cannot see its aim does not follow the first leg.
        is_followed = route.sighted or index > route.next
        if is_followed and guard is not None and not guard.passes(x, y, x + share * run, y + share * rise):
            return False
        if share < 1.0:
            break
        x, y, distance = route.x(index), route.y(index), distance - length(run, rise)
    return True


def _mover_for(walker: Walker, may_wait: bool) -> SurfaceMover:
    pathfinders, scene, mesh = walker.ground.pathfinders, walker.ground.scene, walker.router.mesh
    if not may_wait or pathfinders.ready_mesh(walker.outline, walker.filter) is not None:
        return pathfinders.mover(mesh, walker.filter)
    guard = UnmeshedFloor(Outlines.of_scene(scene), BodyOutline(mesh.radius, mesh.size), walker.filter)
    return walker.body.mover.guarded_by(guard)


def _stand(walker: Walker) -> None:
    """Until the new path comes it walks on along the old one, as far as that is clear, so that it does not stutter."""
    body = walker.body
    body.triangle = -1 if body.state == CROSSING else body.mover.locate(-1, body.x, body.y)
    if body.state != CROSSING and (body.triangle < 0 or not walker.is_ready):
        walker.find_footing()
        body.was_x, body.was_y = body.x, body.y
        return
    if body.is_asking:
        walker.router.cancel()
    walker.router.outdate_path()
    route = body.route
    if body.state != WALKING or not route.active or route.trip != TO_GOAL:
        start_over(body)
        return
    for index in range(route.next, min(route.last_link + 1, route.last)):
        if route.is_link(index):
            route.end_at(index, route.x(index), route.y(index))
            break
    route.links, route.last_link, route.complete = {}, -1, False
    route.version += 1
    body.goal.forget_setbacks()
    body.progress.restart()
    lose_goal(body)
    if body.mover.guard is None:
        check_route(body, None, 0.0)
