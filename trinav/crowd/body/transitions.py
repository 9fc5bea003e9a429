"""Every change of a body's state or trip is one of these functions.

    IDLE ── set_off ──► WALKING ── finish ──► ARRIVED or UNREACHABLE ── resume ──► WALKING
                        WALKING ── hold ──► HELD ── resume ──► WALKING
                        WALKING ── enter_link ──► CROSSING ── leave_link ──► WALKING
    any ── halt, steer, unplace, drive or remove ──► IDLE, STEERED, UNPLACED, DRIVEN or REMOVED

`step_aside`, `step_inward`, `go_back` and `end_trip` change what the route is for, and leave the state as it is.
"""

from __future__ import annotations

from ..._core.arguments import Point
from .body import Body
from .states import Condition, News, State, Trip

IDLE, WALKING, HELD, ARRIVED = State.IDLE, State.WALKING, State.HELD, State.ARRIVED
UNREACHABLE, STEERED, CROSSING = State.UNREACHABLE, State.STEERED, State.CROSSING
UNPLACED, DRIVEN, REMOVED = State.UNPLACED, State.DRIVEN, State.REMOVED
TO_GOAL, TO_POST, ASIDE, INWARD = Trip.TO_GOAL, Trip.TO_POST, Trip.ASIDE, Trip.INWARD
_ARRIVAL, _FAILURE, _AT_LINK = News.ARRIVED, News.UNREACHABLE, News.AT_LINK
DOUBTFUL, STALE = Condition.DOUBTFUL, Condition.STALE
NEVER = float("inf")

#: How often in a row a body sets off back to its post. Two might otherwise displace each other for ever.
RETURNS = 21
#: One that sets off within this many beats of arriving is after a goal that moves, and its flock goes with it.
_FLOCK_MEMORY = 8.0


def halt(body: Body) -> None:
    """Drops the order, and all that went with it."""
    _forget_order(body)
    body.route.clear()
    body.state = IDLE
    body.velocity_x = body.velocity_y = body.stride = 0.0


def steer(body: Body) -> None:
    """Hands the body's velocity to the game."""
    halt(body)
    body.state = STEERED


def unplace(body: Body) -> None:
    """Stands still until there is a mesh. `halt` ends that."""
    halt(body)
    body.state = UNPLACED


def drive(body: Body) -> None:
    """Hands the body to another way of moving. Those that walk see it, and never move it."""
    halt(body)
    body.state = DRIVEN


def remove(body: Body) -> None:
    """Leaves the world, and lets go of the others."""
    halt(body)
    body.state = REMOVED
    body.steering.leader = body.watched = None


def set_off(body: Body) -> None:
    """Starts on a new order, whose goal is still to be set. A route that it is on serves until a better one comes."""
    if body.route.trip != TO_GOAL or not body.route.active:
        body.route.clear()
    _forget_order(body)
    if body.state != CROSSING:
        body.state = WALKING
    if body.age - body.reached_at > _FLOCK_MEMORY * body.beat():
        body.goal.flock = 0.0


def resume(body: Body) -> None:
    """Takes up the same order again."""
    if body.route.trip != TO_GOAL:
        end_trip(body)
    if body.state != HELD:
        body.progress.restart()
    body.progress.stalled = 0.0
    body.state = WALKING
    body.goal.returns = 0
    body.goal.contact = body.steering.coast = 0.0


def hold(body: Body) -> None:
    """Rests against the one who blocks it, and keeps its order and its route."""
    body.state = HELD
    _come_to_rest(body)


def finish(body: Body, has_arrived: bool) -> None:
    """Ends the walk where the body stands, and reports how it went."""
    route, goal = body.route, body.goal
    goal.post_x = route.x(route.last)
    goal.post_y = route.y(route.last)
    is_on_post = has_arrived and goal.target is None and body.x == goal.post_x and body.y == goal.post_y
    goal.is_on_post = is_on_post
    goal.returns = RETURNS if is_on_post else 0
    body.reached_at = body.age
    body.state = ARRIVED if has_arrived else UNREACHABLE
    goal.told &= ~(_FAILURE if has_arrived else _ARRIVAL)
    report(body, _ARRIVAL if has_arrived else _FAILURE)
    body.steering.precedence = NEVER
    route.head_for(route.last + 1)
    _come_to_rest(body)


def give_up(body: Body) -> None:
    """Ends the walk for lack of any path."""
    post = body.goal.post_x, body.goal.post_y
    body.route.load([(body.x, body.y)], {}, 1)
    body.route.complete = False
    finish(body, False)
    if post[0] < NEVER:
        body.goal.post_x, body.goal.post_y = post


def doubt_failure(body: Body) -> None:
    """Has one that gave up search again, because things have changed."""
    if body.state == UNREACHABLE:
        body.route.condition = DOUBTFUL


def start_over(body: Body) -> None:
    """Throws away the route, so that it searches afresh for the same goal."""
    end_trip(body)
    body.goal.forget_setbacks()
    if body.state == HELD or (body.state == ARRIVED and body.goal.target is not None):
        resume(body)


def lose_goal(body: Body) -> None:
    """Says that the route no longer leads to the goal. The body walks on until a new one comes."""
    body.route.final = False
    body.route.worsen(STALE)


def report(body: Body, news: int) -> None:
    """Tells the game something, unless it has been told so for this order."""
    body.news |= news & ~body.goal.told
    body.goal.told |= news


def enter_link(body: Body) -> None:
    """Waits at the link that starts at the route's aim."""
    body.state = CROSSING
    body.news |= _AT_LINK


def leave_link(body: Body) -> None:
    """Walks on. One that was only going back to its post is at rest again once it is there."""
    body.state = ARRIVED if body.route.trip == TO_POST else WALKING
    body.progress.restart()


def step_aside(body: Body, points: list[Point]) -> None:
    """Leaves its route for another, which leads out of a jam."""
    if body.state == HELD:
        resume(body)
    _begin_trip(body, ASIDE)
    body.route.load(points, {}, 1)
    body.route.final = True


def step_inward(body: Body, x: float, y: float) -> None:
    """Takes a short, straight step that leaves it in range of its goal; sends no event."""
    _begin_trip(body, INWARD)
    body.goal.returns = 0
    body.route.load([(body.x, body.y), (x, y)], {}, 1)
    body.route.final = True


def go_back(body: Body) -> None:
    """Returns to its post after giving way; sends no event."""
    body.goal.returns -= 1
    _begin_trip(body, TO_POST)


def end_trip(body: Body) -> None:
    """Stops stepping aside or going back. If it has an order, it then needs a path."""
    _begin_trip(body, TO_GOAL)
    _come_to_rest(body)
    if body.state != WALKING:
        body.steering.precedence = NEVER
    doubt_failure(body)  # any doubt that it had went with the route


def _begin_trip(body: Body, trip: int) -> None:
    body.route.clear()
    body.route.trip = trip
    body.route.stop_short = body.goal.calm = body.goal.contact = body.steering.coast = 0.0
    body.progress.restart()


def _come_to_rest(body: Body) -> None:
    body.goal.calm = body.steering.coast = body.steering.lean = body.stride = 0.0
    body.pressure = NEVER


def _forget_order(body: Body) -> None:
    goal = body.goal
    goal.target = goal.shape = goal.places = None
    goal.is_waypoint = False
    goal.forget_setbacks()
    goal.told = goal.returns = body.news = 0
    goal.stopping_distance = goal.within = goal.contact = body.steering.coast = body.steering.lean = 0.0
    goal.post_x = goal.post_y = body.steering.precedence = body.pace = NEVER
    body.route.trip = TO_GOAL
    body.progress.restart()
