"""Body: the compiled half of an agent, and how it walks its route when nobody is in the way."""

from __future__ import annotations

import math
from typing import Any

from ..mesh.query.move_along_surface import SurfaceMover
from . import codes
from .waypoints import Waypoints, length

IDLE, WALKING, CROSSING, STEERED = codes.IDLE, codes.WALKING, codes.CROSSING, codes.STEERED
AT_LINK, OFF_FLOOR = codes.AT_LINK, codes.OFF_FLOOR
NEVER = float("inf")


class Body:
    """Lengths are judged in `size`s and times in `beat`s, so a crowd behaves alike at any scale and speed."""

    def __init__(self, mover: SurfaceMover) -> None:
        self.agent: Any = None
        self.mover = mover
        self.triangle = -1  # a hint for the walker
        self.mode = IDLE
        self.news = 0
        self.x = self.y = 0.0
        self.velocity_x = self.velocity_y = 0.0
        self.facing_x, self.facing_y = 1.0, 0.0  # of any length
        #: Where the latest update found it, and the mean velocity at which that moved it.
        self.was_x = self.was_y = self.moved_x = self.moved_y = 0.0

        # What the game sets.
        self.radius = 0.0
        self.size = 1.0  # the radius, or a stand-in for a radius of 0
        self.speed = 0.0
        self.acceleration = self.turn_rate = NEVER
        self.solid = True
        self.pinned = False
        self.has_links = False  # the level has links, and it may take them
        self.steer_x = self.steer_y = 0.0

        # The order.
        self.goal_x = self.goal_y = self.within = 0.0
        self.target: Body | None = None
        self.wants_path = False
        self.asking = False  # a request of its own is in the scheduler's queue
        self.caught = False  # it has reported on its target, and has kept up with it since
        self.thwarted = False  # it has reported that the goal is unreachable

        # The route. `next` is the waypoint that it walks to, which lies at `aim`, `beyond` from the end.
        self.route: Waypoints | None = None
        self.next = 0
        self.aim_x = self.aim_y = self.beyond = 0.0
        self.on_route = False  # some of the route is still ahead
        self.links_ahead = False
        self.sighted = False  # the straight line to the aim is known to be clear
        self.unseen = 0.0  # how far it has gone since it last looked
        self.final = False  # the route's end is the order's end
        self.stop_short = 0.0
        self.rate = 0.0  # what a pixel of the present leg costs, or 0 until that is needed

        # This step. The wish is the velocity it would take if alone; `straight` if that keeps to the route.
        self.wish_x = self.wish_y = self.stride = self.owed = 0.0
        self.ahead_x = self.ahead_y = 0.0  # the unit vector to the aim, or zeros
        self.straight = False

        # Progress.
        self.best = NEVER  # the least that has remained
        self.stalled = 0.0  # the seconds since then
        self.patience = 0.0  # how long it may stall before it is stuck
        self.told_stuck = False

        # Avoidance. The lower rank has right of way, and `urge` is where it would go if let.
        self.rank = NEVER
        self.handicap = 0.0
        self.leader: Body | None = None  # on whose behalf it is making way
        self.hops = 0  # how many stand between it and its leader
        self.urge_x = self.urge_y = 0.0
        self.strain = 0.0  # from 0 to 1: how much of its wish it has lately been denied
        self.blocked = self.detour = 0.0
        self.detours = 0
        self.is_pressing = False  # it is held up, and wants others out of its way
        self.is_standing = True  # it is at rest, or keeps arriving at a goal that moves
        #: Until it has gone `coast`, or used up the room around it, it keeps to its last decision.
        self.coast = self.room = 0.0
        self.is_free = False  # that decision was to do as it wished
        self.lean = 0.0  # the slope at which it veers from an oncoming crowd
        self.unscouted = 0.0  # how far it has meant to go since it last looked for one
        self.sight = 0.0  # how far it looks for neighbours
        #: A disc with no wall in it.
        self.clear_x = self.clear_y = self.clearance = 0.0

        # Rest. `place` is where its latest route ended, and it is `posted` if it got there.
        self.place_x = self.place_y = NEVER
        self.posted = self.returning = False
        self.returns = 0
        self.rested = NEVER  # the seconds since it arrived
        self.calm = 0.0  # the seconds since anybody walked by
        self.easing = 0.0  # how long it has been easing out of overlaps
        self.contact = 0.0  # how long it has touched those who stand at its goal
        self.flock = 0.0  # the sum of the squared radii of those who have settled around it

    def beat(self) -> float:
        """The time that it takes to walk its own size."""
        return self.size / self.speed if self.speed > 0.0 else NEVER

    def is_firm(self) -> bool:
        """Whether it never makes way."""
        return self.mode == STEERED or self.speed == 0.0 or (self.pinned and self.mode != WALKING)

    def is_held_up(self) -> bool:
        """Whether it has got no nearer for longer than a passing jostle would explain."""
        return self.stalled > 4.0 * self.beat()

    def remaining(self) -> float:
        """The distance left on its route."""
        if not self.on_route:
            return 0.0
        run = self.aim_x - self.x
        rise = self.aim_y - self.y
        return math.sqrt(run * run + rise * rise) + self.beyond

    def head_for(self, waypoint: int) -> None:
        route = self.route
        assert route is not None
        self.next = waypoint
        self.rate = 0.0
        self.on_route = waypoint <= route.last
        self.links_ahead = waypoint <= route.last_link
        if self.on_route:
            self.aim_x = route.x(waypoint)
            self.aim_y = route.y(waypoint)
            self.beyond = route.left(waypoint)

    def intend(self, dt: float) -> None:
        """Sets the wish and the stride for a step along the route."""
        if not self.sighted and self._should_look(dt):
            self.look()
        if self.x == self.aim_x and self.y == self.aim_y:
            self.ride(0.0)
        if not self.on_route or self.mode != WALKING:
            self.wish_nothing()
            return
        run = self.aim_x - self.x
        rise = self.aim_y - self.y
        gap = math.sqrt(run * run + rise * rise)
        run = self.ahead_x = run / gap
        rise = self.ahead_y = rise / gap
        left = max(gap + self.beyond - self.stop_short, 0.0) if self.is_on_last_stretch() else NEVER
        pace = self.speed
        if self.acceleration < NEVER:
            pace = self._eased_pace(dt, left)
        self.straight = self.sighted
        if self.turn_rate < NEVER:
            pace = min(self._turn(run, rise, dt, gap, pace), gap / dt)
            run = self.facing_x
            rise = self.facing_y
        self.stride = pace * dt
        if self.stride > left:
            self.stride = left
            pace = left / dt
        self.wish_x = run * pace
        self.wish_y = rise * pace

    def wish_nothing(self) -> None:
        self.wish_x = self.wish_y = self.ahead_x = self.ahead_y = self.stride = 0.0
        self.straight = False

    def is_on_last_stretch(self) -> bool:
        """Whether only walking lies between it and the end of its order."""
        return self.final and not self.links_ahead

    def is_all_but_there(self) -> bool:
        """Whether it is so near its end that it should slip in, with no more steering and no more pressing."""
        return self.on_route and self.is_on_last_stretch() and self.remaining() < 1.5 * self.size

    def ride(self, distance: float) -> None:
        """Moves that far along the route, round any corners, and stops at a link. It must be `sighted`."""
        while self.on_route and self.mode == WALKING:
            run = self.aim_x - self.x
            rise = self.aim_y - self.y
            gap = math.sqrt(run * run + rise * rise)
            if gap > distance + 1e-9 * self.size:
                self.x += run * distance / gap
                self.y += rise * distance / gap
                return
            distance = max(distance - gap, 0.0)
            x, y = self.x, self.y
            self.x = self.aim_x
            self.y = self.aim_y
            self.sighted = True
            self._pass_waypoint()
            if distance == 0.0 or not self.on_route:
                self.mover.arrive(x, y, self.x, self.y)
                self.sighted = self.x == self.mover.x and self.y == self.mover.y
                self.x = self.mover.x
                self.y = self.mover.y
                return

    def walk(self, dt: float) -> None:
        """Takes the step that it intends."""
        if self.straight:
            self.ride(self.stride)
            self.velocity_x = self.wish_x
            self.velocity_y = self.wish_y
        else:
            self.drift(self.wish_x, self.wish_y, dt)

    def drift(self, velocity_x: float, velocity_y: float, dt: float) -> None:
        """Moves freely for a time, sliding along walls."""
        x = self.x
        y = self.y
        self.shift(velocity_x * dt, velocity_y * dt)
        self.velocity_x = (self.x - x) / dt
        self.velocity_y = (self.y - y) / dt

    def shift(self, run: float, rise: float) -> None:
        """Moves by an offset, sliding along walls."""
        if run == 0.0 and rise == 0.0:
            return
        distance = math.sqrt(run * run + rise * rise)
        if self.is_clear_for(distance):
            self.x += run
            self.y += rise
        else:
            triangle = self.mover.slide(self.triangle, self.x, self.y, self.x + run, self.y + rise)
            if triangle < 0:
                self.news |= OFF_FLOOR  # a grid's path may clip a corner of the mesh
                return
            self.triangle = triangle
            self.x = self.mover.x
            self.y = self.mover.y
        self.sighted = False
        self.unseen += distance

    def is_clear_for(self, distance: float) -> bool:
        """Whether it is known that no wall is that near."""
        run = self.x - self.clear_x
        rise = self.y - self.clear_y
        room = self.clearance - distance
        return room > 0.0 and run * run + rise * rise < room * room

    def cost_to(self, x: float, y: float) -> float:
        """The cost of walking straight to a point: infinite where a wall is in the way."""
        return self.mover.cost(self.triangle, self.x, self.y, x, y)

    def would_stray(self, run: float, rise: float) -> bool:
        """Whether a move would take it over costlier ground than this leg of its route does."""
        route = self.route
        if route is None or not self.on_route or self.next == 0 or route.is_link(self.next - 1):
            return False
        if self.rate == 0.0:
            x, y = route.x(self.next - 1), route.y(self.next - 1)
            span = length(self.aim_x - x, self.aim_y - y)
            self.rate = self.mover.cost(-1, x, y, self.aim_x, self.aim_y) / span if span > 0.0 else NEVER
        cost = self.cost_to(self.x + run, self.y + rise)
        return 1.05 * self.rate * length(run, rise) + 1e-3 * self.size < cost < NEVER

    def look(self) -> None:
        """Finds its way back onto the route after it was moved off, or else asks for a new path."""
        route = self.route
        if route is None or not self.on_route:
            return
        self.unseen = 0.0
        direct = self.cost_to(self.aim_x, self.aim_y)
        while self.next < route.last and not route.is_link(self.next):
            overshoot = self._overshoot(route)
            is_by_aim = overshoot > 0.0 or length(self.aim_x - self.x, self.aim_y - self.y) < 4.0 * self.size
            if direct < NEVER and not is_by_aim:
                break
            onward = self.cost_to(route.x(self.next + 1), route.y(self.next + 1))
            if onward == NEVER or self._is_costly(route, self.next + 1, onward):
                self.wants_path |= overshoot > 2.0 * self.size  # there may be a better way than back
                break
            self.head_for(self.next + 1)
            direct = onward
        self.sighted = direct < NEVER
        if not self.sighted:
            self._fall_back(route)
        elif route.is_link(self.next) and length(self.aim_x - self.x, self.aim_y - self.y) < self.size:
            self._pass_waypoint()
        elif self._is_costly(route, self.next, direct):
            self.wants_path = True

    def _should_look(self, dt: float) -> bool:
        near = self.speed * dt + 2.0 * self.size
        if self.unseen + self.speed * dt > 3.0 * self.size:
            return True
        return math.fabs(self.aim_x - self.x) < near and math.fabs(self.aim_y - self.y) < near

    def _overshoot(self, route: Waypoints) -> float:
        """How far it is beyond its aim, along the next leg."""
        run = route.x(self.next + 1) - self.aim_x
        rise = route.y(self.next + 1) - self.aim_y
        return ((self.x - self.aim_x) * run + (self.y - self.aim_y) * rise) / max(length(run, rise), 1e-300)

    def _is_costly(self, route: Waypoints, waypoint: int, cost: float) -> bool:
        """Whether a straight line of that cost to a waypoint meets rougher ground than the route does."""
        if not self.mover.filtered.weighted or waypoint == 0 or route.is_link(waypoint - 1):
            return False
        x, y = route.x(waypoint), route.y(waypoint)
        span = route.left(waypoint - 1) - route.left(waypoint)
        planned = self.mover.cost(-1, route.x(waypoint - 1), route.y(waypoint - 1), x, y)
        if span <= 0.0 or planned == NEVER:
            return False
        extra = length(x - self.x, y - self.y) - span
        rate = planned / span
        return cost > planned + extra * (max(rate, 1.0) if extra > 0.0 else min(rate, 1.0)) + 0.5 * self.size

    def _fall_back(self, route: Waypoints) -> None:
        """Goes back to the corner that it was pushed behind, if that is near."""
        if self.next > 1 and not route.is_link(self.next - 1):
            x, y = route.x(self.next - 1), route.y(self.next - 1)
            is_behind = (self.x - x) * (self.aim_x - x) + (self.y - y) * (self.aim_y - y) < 0.0
            if is_behind and length(x - self.x, y - self.y) < 6.0 * self.size and self.cost_to(x, y) < NEVER:
                self.head_for(self.next - 1)
                self.sighted = True
                return
        self.wants_path = True

    def _pass_waypoint(self) -> None:
        if self.route is not None and self.route.is_link(self.next):
            self.mode = CROSSING
            self.news |= AT_LINK
        else:
            self.head_for(self.next + 1)

    def _eased_pace(self, dt: float, left: float) -> float:
        """The speed within the limit on acceleration, from which it can still brake for the end."""
        pace = length(self.velocity_x, self.velocity_y)
        change = self.acceleration * dt
        braking = math.sqrt(2.0 * self.acceleration * left + 0.25 * change * change) - 0.5 * change
        return max(min(self.speed, pace + change, max(braking, change)), pace - change)

    def _turn(self, run: float, rise: float, dt: float, gap: float, pace: float) -> float:
        """Turns toward a direction within the limit, and gives a pace at which it will not circle its aim."""
        cosine = (self.facing_x * run + self.facing_y * rise) / length(self.facing_x, self.facing_y)
        sine = (self.facing_x * rise - self.facing_y * run) / length(self.facing_x, self.facing_y)
        most = self.turn_rate * dt
        if math.fabs(math.atan2(sine, cosine)) <= most:
            self.facing_x = run
            self.facing_y = rise
            return pace
        angle = math.atan2(self.facing_y, self.facing_x) + math.copysign(most, sine)
        self.facing_x = math.cos(angle)
        self.facing_y = math.sin(angle)
        self.straight = False
        self.stalled -= dt  # turning on the spot is not being stuck
        return min(pace * max(cosine, 0.0), 0.5 * self.turn_rate * gap)
