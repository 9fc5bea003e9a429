"""Replanning: keeps a body's route in step with its goal. `needs_path` alone decides whether to search."""

from __future__ import annotations

from typing import Any

from ..._core.arguments import Point
from .body import Body
from .path_following import look
from .route import length
from .states import Condition, State, Trip
from .transitions import lose_goal, resume

WALKING, HELD, ARRIVED, UNREACHABLE = State.WALKING, State.HELD, State.ARRIVED, State.UNREACHABLE
CROSSING = State.CROSSING
TO_GOAL, TO_POST, ASIDE = Trip.TO_GOAL, Trip.TO_POST, Trip.ASIDE
DOUBTFUL, STALE, CUT = Condition.DOUBTFUL, Condition.STALE, Condition.CUT
NEVER = float("inf")

#: A new route to the same goal that is longer by fewer sizes than this is put down to jostling.
_JOSTLE = 3.0
#: In sizes: how near the end of a route to an old goal a body searches again. One that is held up does so sooner.
_NEAR_OLD_GOAL, _NEAR_OLD_GOAL_IF_HELD_UP = 4.0, 30.0
#: A target's move counts once it is this share of the distance left, so that a far follower seldom turns.
_NOTICED = 0.02
#: A follower stops at this multiple of the two radii, or it would press against its target.
_TOUCHING = 1.1
#: In sizes: how far a goal must move before it is worth a search; and the least that terrain can matter over.
_WORTH_A_SEARCH, _TOO_SHORT_FOR_TERRAIN = 2.0, 4.0
#: A goal may also drift by this share of the way that is left, which lengthens the path by little.
_DRIFT = 0.15


def needs_path(body: Body, has_shortcuts: bool) -> bool:
    """Whether a body should search now. `has_shortcuts` says that some link beats walking in a straight line."""
    route = body.route
    if body.is_asking or not can_use_path(body):
        return False
    if body.state == UNREACHABLE:
        return route.condition == DOUBTFUL and body.age >= body.progress.search_at
    if route.condition >= STALE:
        return True
    if route.condition == DOUBTFUL and body.age >= body.progress.search_at:
        return True
    if body.goal.target is not None and _drift(body) > _slack(body):
        return not (route.final and is_unbeatable(body, has_shortcuts))
    if route.final:
        return False
    # It leads to where the goal was. Others may stand there, so it is not walked to its very end.
    return (
        body.remaining()
        < body.goal.within + (_NEAR_OLD_GOAL_IF_HELD_UP if body.is_held_up() else _NEAR_OLD_GOAL) * body.size
    )


def can_use_path(body: Body) -> bool:
    """Whether a body has somewhere to go that a search could lead it to."""
    if body.route.trip != TO_GOAL:
        return body.route.trip == TO_POST and body.state == ARRIVED
    return body.state == WALKING or body.state == HELD or body.state == UNREACHABLE


def is_unbeatable(body: Body, has_shortcuts: bool) -> bool:
    """Whether the route is a straight line, with no terrain or link that could do better."""
    is_straight = body.route.next == body.route.last and body.route.complete
    return is_straight and not body.mover.filtered.weighted and not (has_shortcuts and body.takes_links)


def aim_at(body: Body, x: float, y: float, may_head_straight: bool) -> bool:
    """Moves the goal. Where the route can be bent to end there, it does that and says so."""
    if x != body.goal.x or y != body.goal.y:
        body.goal.forget_setbacks()
    body.goal.x = x
    body.goal.y = y
    route = body.route
    if route.trip >= ASIDE:
        return False
    if body.state == CROSSING:
        lose_goal(body)
        return False
    before = body.remaining()
    is_bent = _bend(body, x, y, may_head_straight)
    body.progress.best += body.remaining() - before
    # No route leads to a goal that is deep in a wall, so one that keeps moving there is let off lightly.
    _set_end(body, is_bent or (route.condition < CUT and not route.complete and _drift(body) <= body.size))
    return is_bent


def head_for_post(body: Body) -> None:
    """Gives a body that goes back to its post the straight way there, if that is clear."""
    body.goal.within = 0.0
    aim_at(body, body.goal.post_x, body.goal.post_y, True)


def adopt(
    body: Body,
    points: list[Point],
    links: dict[int, Any],
    cost: float,
    is_complete: bool,
    first: int,
    goal: Point,
) -> None:
    """Takes a path to a goal, from its waypoint `first`. Its start and that goal may be out of date by now."""
    route = body.route
    x, y = goal
    is_same_goal = route.active and route.goal_x == x and route.goal_y == y
    before = body.remaining()
    route.load(points, links, first)
    route.cost, route.complete, route.goal_x, route.goal_y = cost, is_complete, x, y
    added = body.remaining() - before
    if is_same_goal and 0.0 < added < _JOSTLE * body.size:
        # Winning back what being jostled has cost it is no progress, or it could circle for ever unnoticed.
        body.progress.patience = max(body.progress.patience, 2.0 * _JOSTLE * body.beat())
    else:
        body.progress.best += added
    route.sighted = body.x == route.x(0) and body.y == route.y(0)
    if not route.sighted:
        look(body)
    _set_end(body, True)
    if x != body.goal.x or y != body.goal.y:
        aim_at(body, body.goal.x, body.goal.y, True)
        if body.goal.target is None:
            route.worsen(STALE)


def take_detour(body: Body, points: list[Point], rejoins: int) -> None:
    """Goes by other points to the waypoint `rejoins`, which is the last of them. With -1, they end the route."""
    route = body.route
    before, condition, count = body.remaining(), route.condition, len(points)
    links = {}
    if rejoins >= 0:
        links = {leg - rejoins + count - 1: link for leg, link in route.links.items() if leg >= rejoins}
        points = points + route.points_from(rejoins + 1)
    route.load(points, links, 1)
    route.worsen(condition)
    route.detour_end = count - 1
    route.cost += max(body.remaining() - before, 0.0)
    body.progress.best += body.remaining() - before
    if rejoins < 0 and body.goal.shape is not None and route.complete:
        body.goal.x, body.goal.y = route.goal_x, route.goal_y = points[count - 1]
    _set_end(body, route.final)
    look(body)


def chase(body: Body, target: Body) -> None:
    """Keeps the goal on a target, and sets off again when that is out of range."""
    goal = body.goal
    allow_for_bodies(body, target)
    moved = length(target.x - goal.x, target.y - goal.y)
    gap = length(target.x - body.x, target.y - body.y)
    if body.state == CROSSING or body.route.trip == ASIDE:
        return
    if body.state != WALKING:
        if _may_rest(body, target, moved, gap):
            return
        resume(body)
    elif moved <= _NOTICED * (gap - goal.within) or moved == 0.0:
        _set_end(body, body.route.final)
        return
    aim_at(body, target.x, target.y, True)


def allow_for_bodies(body: Body, target: Body) -> None:
    """Has a follower stop where it would touch its target, as the two are now."""
    body.goal.within = body.goal.stopping_distance
    if body.solid and target.solid and body.layer == target.layer:
        body.goal.within = max(body.goal.within, _TOUCHING * (body.radius + target.radius))


def _may_rest(body: Body, target: Body, moved: float, gap: float) -> bool:
    """Whether a follower that stands has no reason to move."""
    if body.state == HELD:
        return moved < body.size and gap > body.goal.within
    if body.state == UNREACHABLE:
        return moved < _WORTH_A_SEARCH * body.size
    if gap <= 1.000001 * body.goal.within:
        if moved < body.size:
            return True
        body.goal.x = target.x
        body.goal.y = target.y
        return is_in_range(body)
    # Its target is closer to a wall than it can get itself.
    return moved == 0.0 and body.x == body.goal.post_x and body.y == body.goal.post_y


def is_in_range(body: Body) -> bool:
    """Whether the goal is within the stopping distance, by a straight line that no wall crosses."""
    goal = body.goal
    if length(goal.x - body.x, goal.y - body.y) > 1.000001 * goal.within:
        return False
    return reaches(body, body.x, body.y, goal.x, goal.y)


def _bend(body: Body, x: float, y: float, may_head_straight: bool) -> bool:
    route = body.route
    is_whole = route.active and route.condition < CUT and route.complete
    # It is going round others to a place of its own, which serves for as long as it is in range.
    if (
        is_whole
        and route.detour_end == route.last
        and route.final
        and body.goal.within > 0.0
        and length(x - route.x(route.last), y - route.y(route.last)) <= body.goal.within
    ):
        return True
    if route.active and route.next < route.last:
        corner = route.last - 1
        if not is_whole or route.is_link(corner) or _drift(body) > _slack(body):
            return False
        if not _is_plain(body, route.x(corner), route.y(corner), x, y):
            return False
        route.end_at(route.last, body.mover.x, body.mover.y)
        return True
    if not may_head_straight or not _is_plain(body, body.x, body.y, x, y):
        return False
    if is_whole and route.last > 0 and not route.is_link(route.last - 1):
        route.end_at(route.last, body.mover.x, body.mover.y)
        route.detour_end = 0
    else:
        route.load([(body.x, body.y), (body.mover.x, body.mover.y)], {}, 1)
        route.cost, route.complete, route.goal_x, route.goal_y = body.remaining(), True, x, y
    route.sighted = True
    return True


def _is_plain(body: Body, x: float, y: float, end_x: float, end_y: float) -> bool:
    """Whether a straight line is clear, and too short or too smooth for terrain to matter.

    The mover is left at its end. For a target that is closer to a wall than the body can get, that is beside it.
    """
    mover = body.mover
    cost = mover.cost(body.triangle, x, y, end_x, end_y)
    if cost == NEVER and body.goal.target is not None and reaches(body, x, y, end_x, end_y):
        end_x, end_y = mover.x, mover.y
        cost = mover.cost(body.triangle, x, y, end_x, end_y)
    mover.x, mover.y = end_x, end_y
    span = length(end_x - x, end_y - y)
    return cost < NEVER and (span < _TOO_SHORT_FOR_TERRAIN * body.size or cost <= 1.001 * span)


def reaches(body: Body, x: float, y: float, end_x: float, end_y: float) -> bool:
    """Whether walking straight at a point brings it under the body."""
    if body.mover.slide(body.triangle, x, y, end_x, end_y) < 0:
        return False
    x_there, y_there = body.mover.x, body.mover.y
    beyond = length(x_there - end_x, y_there - end_y) - body.radius
    if body.half_width > 0.0:
        beyond = max(abs(x_there - end_x) - body.half_width, abs(y_there - end_y) - body.half_height)
    if beyond > 1e-6 * body.size:
        return False
    return body.mover.cost(body.triangle, x, y, x_there, y_there) < NEVER


def _set_end(body: Body, is_final: bool) -> None:
    route = body.route
    if route.trip >= ASIDE:
        return
    route.final = is_final
    route.stop_short = 0.0
    if body.goal.within > 0.0:
        shortfall = length(body.goal.x - route.x(route.last), body.goal.y - route.y(route.last))
        route.stop_short = max(body.goal.within - shortfall, 0.0)


def _drift(body: Body) -> float:
    """How far the goal is from the one that the route was searched for."""
    return length(body.goal.x - body.route.goal_x, body.goal.y - body.route.goal_y)


def _slack(body: Body) -> float:
    """How far a goal may drift before its route is searched afresh. The farther off, the less it matters."""
    return max(_WORTH_A_SEARCH * body.size, _DRIFT * body.remaining())
