"""Right of way: who makes way for whom.

Collision avoidance alone jams wherever somebody has to step back. So whoever is heavier, or has less far to go,
has right of way. One who is in its way makes way, and borrows its rank to clear those behind.
"""

from __future__ import annotations

from ..body import states
from ..body.body import Body
from ..body.route import length
from ..body.states import State, Trip
from .lanes import room, veer

IDLE, WALKING, HELD, ARRIVED = State.IDLE, State.WALKING, State.HELD, State.ARRIVED
STEERED, DRIVEN, REMOVED = State.STEERED, State.DRIVEN, State.REMOVED
TO_GOAL, TO_POST, ASIDE, INWARD = Trip.TO_GOAL, Trip.TO_POST, Trip.ASIDE, Trip.INWARD
NEVER = float("inf")

#: Added to the rank of one who got nowhere with right of way, and of one who is only going back to its post.
_HANDICAP = 1e9
_RETURNING = 1e12
#: How far a demand for room is passed on. Without a limit it could circle among those who pass it on.
_LONGEST_CHAIN = 16
#: One that is worn out still asks for room, until it has had as many setbacks again.
_PAST_ASKING = 2 * states.MOST_SETBACKS
#: One presses on another if its urge has this cosine toward it. Less than that only brushes past.
_TOWARD = 0.15
#: As shares of two radii: how near a point a body holds it, and the width that two need to pass each other.
_HOLDING, _TWO_LANES = 0.95, 0.85
#: The share of the other's speed at which a body steps aside, and the least of its own that it uses for a lighter one.
_ASIDE, _GRUDGING = 0.8, 0.1
#: As shares of two radii: how far off another's line is far enough; and how far if that one does its half.
_OUT_OF_LANE, _HALF_OUT_OF_LANE = 0.8, 0.5
#: These two are as in `lanes`, so that both stages choose the same side.
_ONCOMING, _WRONG_SIDE = 0.5, 0.6
#: The other side must have this share of two radii more room, or a body would waver between the two.
_ROOMIER = 0.2
#: One that goes back to its post gives that up once it has held another up for this many beats.
_HINDERING = 6.0
#: A body that has had this much strain for this many beats steps sideways, at this slope.
_BLOCKED_STRAIN, _BLOCKED, _SIDEWAYS = 0.8, 8.0, 4.0
#: In beats: how much longer each sidestep is than the last, and the longest.
_SIDESTEP, _LONGEST_SIDESTEP = 2.0, 16.0


def claim(body: Body) -> None:
    """Sets the rank and the urge that a body has in its own right."""
    steering = body.steering
    steering.leader = None
    steering.hops = 0
    steering.urge_x = body.wish_x
    steering.urge_y = body.wish_y
    if body.state == STEERED:
        steering.rank = -_RETURNING
    elif not body.is_going():
        steering.rank = NEVER
    else:
        if body.acceleration < NEVER or body.turn_rate < NEVER:  # held up, it wishes for no more than a crawl
            steering.urge_x = body.ahead_x * body.speed
            steering.urge_y = body.ahead_y * body.speed
        steering.rank = body.remaining() / body.mass + _HANDICAP * body.progress.sidesteps
        target = body.goal.target
        if steering.precedence < NEVER and body.progress.sidesteps == 0:
            steering.rank = steering.precedence
        elif body.route.trip == TO_POST:
            # Whoever is farthest from its post goes first, or those beside theirs would close the way on it.
            steering.rank = _RETURNING + _HANDICAP * body.progress.sidesteps - body.remaining()
        elif target is not None and target.state == WALKING and target.steering.rank < _HANDICAP:
            steering.rank += max(
                target.steering.rank, 0.0
            )  # it must not stand in the way of the one it follows


def press(body: Body) -> None:
    """Is `claim` for a driven body. Its way of moving may set a wish and a `pressure`; else its velocity tells."""
    steering = body.steering
    has_wish = body.wish_x != 0.0 or body.wish_y != 0.0
    steering.urge_x = body.wish_x if has_wish else body.velocity_x
    steering.urge_y = body.wish_y if has_wish else body.velocity_y
    steering.rank = body.pressure
    body.ahead_x = body.ahead_y = 0.0
    urge = length(steering.urge_x, steering.urge_y)
    if urge > 0.0:
        body.ahead_x = steering.urge_x / urge
        body.ahead_y = steering.urge_y / urge
        if steering.rank == NEVER:
            steering.rank = -_RETURNING


def has_range(body: Body) -> bool:
    """Whether there are many places at which a body may end its walk."""
    goal = body.goal
    return body.route.trip == TO_GOAL and (goal.within > 0.0 or goal.shape is not None)


def is_rival(other: Body, body: Body) -> bool:
    """Whether another has the same goal as a body, or is that goal."""
    mine, theirs = body.goal, other.goal
    if mine.target is other:
        return True
    if other.state == IDLE or other.state >= STEERED or mine.target is not theirs.target:
        return False
    if mine.target is not None:
        return True
    if mine.shape is not None:
        return mine.shape is theirs.shape
    return length(mine.x - theirs.x, mine.y - theirs.y) < 0.5 * (body.radius + other.radius)


def stands_firm(other: Body, body: Body) -> bool:
    """Whether another will not make way for a body."""
    if other.state == REMOVED:
        return False
    if other.team != body.team or other.is_firm() or body.goal.target is other:
        return True
    if body.is_worn_out() and (body.state == HELD or body.goal.setbacks >= _PAST_ASKING):
        return True
    if other.state == WALKING or body.state == STEERED or other.route.trip != TO_GOAL:
        return False
    if other.state == HELD:  # it was there first, if the two want the same way
        run = other.route.aim_x - other.x
        rise = other.route.aim_y - other.y
        if run * (body.route.aim_x - body.x) + rise * (body.route.aim_y - body.y) > 0.0:
            return body.route.trip == TO_GOAL
    return (other.state == HELD or has_range(body) or body.route.trip == INWARD) and is_rival(other, body)


def presses(other: Body, body: Body, run: float, rise: float) -> bool:
    """Whether a close neighbour is held up by a body, which lies in that direction from it."""
    theirs = other.steering
    closing = theirs.urge_x * run + theirs.urge_y * rise
    if (
        closing
        <= _TOWARD * length(theirs.urge_x, theirs.urge_y) + 0.01 * min(other.speed, body.speed) + 1e-100
    ):
        return False
    leader = other if theirs.leader is None else theirs.leader
    if leader is body or theirs.hops >= _LONGEST_CHAIN or closing <= body.wish_x * run + body.wish_y * rise:
        return False
    if leader.steering.leader is not None or not leader.solid:
        return False
    if not (leader.is_going() or leader.state == STEERED or leader.state == DRIVEN):
        return False
    if stands_firm(body, leader):
        return False
    if body.x == body.goal.post_x and body.y == body.goal.post_y and leader.is_all_but_there():
        return False
    return not holds_goal_of(body, leader)


def holds_goal_of(body: Body, other: Body) -> bool:
    """Whether a body has settled on the point where the route of another ends."""
    route = other.route
    if not route.active or route.trip >= ASIDE or has_range(other):
        return False
    x, y = route.x(route.last), route.y(route.last)
    apart = max(_HOLDING, body.firmness()) * (body.radius + other.radius)
    if length(body.x - x, body.y - y) >= apart:
        return False
    if body.is_standing() and (body.is_firm() or body.team != other.team):
        return True
    if body.state == HELD or body.route.trip != TO_GOAL:
        return False
    if body.state == WALKING:  # it may keep arriving at a goal that moves
        return body.has_lingered() and is_rival(body, other)
    # One that was sent elsewhere is only here by being jostled.
    return body.is_standing() and not apart <= length(body.goal.post_x - x, body.goal.post_y - y) < NEVER


def make_way(body: Body, other: Body, run: float, rise: float) -> None:
    """Wishes to back off from a neighbour, in that direction, and to step out of its lane."""
    mine, theirs = body.steering, other.steering
    urge = length(theirs.urge_x, theirs.urge_y)
    right_x = -theirs.urge_y / urge
    right_y = theirs.urge_x / urge
    side = _roomier_side(body, other, right_x, right_y)
    leader = other if theirs.leader is None else theirs.leader
    lack = (theirs.urge_x - body.wish_x) * run + (theirs.urge_y - body.wish_y) * rise
    x = body.wish_x + lack * run + side * right_x * _ASIDE * urge
    y = body.wish_y + lack * rise + side * right_y * _ASIDE * urge
    top = body.speed * min(max(leader.mass / body.mass, _GRUDGING), 1.0)
    scale = min(top / max(length(x, y), 1e-300), 1.0)
    body.wish_x = mine.urge_x = x * scale
    body.wish_y = mine.urge_y = y * scale
    body.straight = False
    mine.leader = leader
    mine.hops = theirs.hops + 1
    mine.rank = theirs.rank + 0.01 * body.size
    is_in_the_way = leader.progress.stalled > _HINDERING * leader.beat() and leader.route.trip == TO_GOAL
    if body.route.trip == TO_POST and is_in_the_way and mine.precedence == NEVER:
        body.progress.stalled = NEVER  # so that it puts off going back


def is_one_lane(body: Body, other: Body) -> bool:
    """Whether the walls leave two bodies no room to pass each other, where either of them stands."""
    apart = body.radius + other.radius
    if body.is_clear_for(0.45 * apart):
        return False
    # It is measured across the body's way, not across the line to the other, which may stand in a zigzag.
    # Only one that walks has a mesh to measure on.
    if other.state <= STEERED and _width(other, -body.ahead_y, body.ahead_x, apart) < _TWO_LANES * apart:
        return True
    return _width(body, -body.ahead_y, body.ahead_x, apart) < _TWO_LANES * apart


def work_loose(body: Body, dt: float) -> None:
    """Gives up right of way where that has not helped, and tries round the left and the right in turn."""
    progress = body.progress
    if progress.sidestep > 0.0:
        progress.sidestep -= dt
        veer(body, -_SIDEWAYS if progress.sidesteps & 1 else _SIDEWAYS)
        body.steering.urge_x = body.wish_x
        body.steering.urge_y = body.wish_y
        return
    progress.blocked = progress.blocked + dt if body.steering.strain > _BLOCKED_STRAIN else 0.0
    if progress.blocked > _BLOCKED * body.beat():
        progress.blocked = 0.0
        progress.sidesteps += 1
        progress.sidestep = min(_SIDESTEP + _SIDESTEP * progress.sidesteps, _LONGEST_SIDESTEP) * body.beat()


def _width(body: Body, run: float, rise: float, most: float) -> float:
    return room(body, body.x, body.y, run, rise, most) + room(body, body.x, body.y, -run, -rise, most)


def _roomier_side(body: Body, other: Body, right_x: float, right_y: float) -> float:
    """1 to step to the other's right, -1 to its left, or 0 where walls leave room on neither side."""
    apart = body.radius + other.radius
    offset = (body.x - other.x) * right_x + (body.y - other.y) * right_y
    oncoming = body.ahead_x * right_y - body.ahead_y * right_x < -_ONCOMING
    side = 1.0 if offset > (_WRONG_SIDE if oncoming else 0.0) * apart else -1.0
    enough = (
        _HALF_OUT_OF_LANE if oncoming else _OUT_OF_LANE
    ) * apart  # one who comes the other way does its half
    if body.is_clear_for(apart) or side * offset > enough:
        return side
    near = side * offset + room(body, body.x, body.y, side * right_x, side * right_y, apart)
    if near > enough:
        return side
    far = -side * offset + room(body, body.x, body.y, -side * right_x, -side * right_y, 2.0 * apart)
    if far > near + _ROOMIER * apart:
        return -side
    return side if near + far > 0.5 * apart else 0.0
