"""Body: the compiled half of an agent. Each stage of a step keeps its memory in a part of its own."""

from __future__ import annotations

import math
from typing import Any

from ..._core.arguments import Point
from ...mesh.query.move_along_surface import SurfaceMover
from . import states
from .route import Route
from .states import News, State

WALKING, HELD, STEERED, CROSSING = State.WALKING, State.HELD, State.STEERED, State.CROSSING
UNPLACED, DRIVEN = State.UNPLACED, State.DRIVEN
OFF_FLOOR = News.OFF_FLOOR
NEVER = float("inf")

#: In beats: how long a body lingers after a walk, and how long a passing jostle may keep it from getting on.
_LINGERING, _JOSTLED = states.LINGERING, 4.0
#: Within this many sizes of its end, there is no room left to steer in.
_ALL_BUT_THERE = 1.5
_STUCK_TIME, _MOST_SETBACKS, _FIRMNESS = states.STUCK_TIME, states.MOST_SETBACKS, states.FIRMNESS


class Goal:
    """Where a body's order takes it, and what `arrival` remembers of getting there."""

    def __init__(self) -> None:
        self.x = self.y = 0.0
        #: The stopping distance as it was given, and as it is once the target's body is allowed for.
        self.stopping_distance = self.within = 0.0
        self.target: Body | None = None
        #: If it is a shape: that shape, and the places where one can stand at it.
        self.shape: Any = None
        self.places: list[Point] | None = None
        #: Another order is waiting, so it is passed without braking.
        self.is_waypoint = False
        #: The news that has been reported for this order, as bits.
        self.told = 0
        #: Where its latest route ended, and how often it may still go back there after giving way.
        self.post_x = self.post_y = NEVER
        self.returns = 0
        self.is_on_post = False  # it got onto that point itself, and did not settle beside it
        #: The least that has ever remained of the way, and how many jams and detours have brought it no nearer.
        self.nearest = NEVER
        self.setbacks = 0
        self.calm = 0.0  # the seconds since anybody walked by
        self.contact = 0.0  # how long it has touched those who stand at its goal
        self.flock = 0.0  # the sum of the squared radii of those who have settled around it

    def forget_setbacks(self) -> None:
        """Is called when the way to it has changed, so that earlier failures say nothing."""
        self.nearest = NEVER
        self.setbacks = 0


class Progress:
    """Whether a body is getting anywhere, and what it has tried if not. Times "at" are the body's `age`."""

    def __init__(self) -> None:
        self.search_at = 0.0  # before then, a doubt about its route causes no search
        self.detour_at = self.jam_at = 0.0  # nor does it look for a detour, or report a jam
        self.restart()

    def restart(self) -> None:
        self.best = NEVER  # the least that has remained
        self.stalled = 0.0  # the seconds since then
        self.patience = _STUCK_TIME  # how long it may stall before it is stuck
        self.blocker: Body | None = None  # who was last in its way
        self.dead_ends = 0  # the searches in a row that found no way round those who stand
        self.blocked = self.sidestep = 0.0  # how long it has pushed in vain, and will go on stepping aside
        self.sidesteps = 0


class Steering:
    """What avoidance remembers from one step to the next."""

    def __init__(self) -> None:
        #: The lower rank has right of way, and `urge` is where the body would go if let.
        self.rank = NEVER
        self.urge_x = self.urge_y = 0.0
        self.precedence = NEVER  # the rank that it was given in a jam
        self.leader: Body | None = None  # on whose behalf it is making way
        self.hops = 0  # how many stand between it and its leader
        self.strain = 0.0  # from 0 to 1: how much of its wish it has lately been denied
        #: Until it has gone `coast` it keeps to its last decision, and within `room` it need not look around.
        self.coast = self.room = 0.0
        self.coasted = 0.0  # the seconds since that decision
        self.is_free = False  # that decision was to do as it wished
        self.lean = 0.0  # the slope at which it veers from an oncoming crowd
        self.unscouted = 0.0  # how far it has meant to go since it last looked for one
        self.sight = 0.0  # how far it looks for neighbours
        self.easing = 0.0  # how long it has been easing out of overlaps
        #: A disc with no wall in it.
        self.clear_x = self.clear_y = self.clearance = 0.0


class Body:
    """Lengths are judged in `size`s and times in `beat`s, so a crowd behaves alike at any scale and speed."""

    #: There is none while the body is unplaced, or only stands in for something that is followed.
    mover: SurfaceMover

    def __init__(self) -> None:
        self.pilot: Any = None
        self.state: int = UNPLACED
        self.news = 0
        self.is_asking = False  # a search of its own is in the scheduler's queue
        self.age = 0.0
        self.reached_at = -NEVER  # its age when it last ended a walk
        self.route = Route()
        self.goal = Goal()
        self.progress = Progress()
        self.steering = Steering()
        #: Its task is to hear when this body is gone, or is not between those two distances.
        self.watched: Body | None = None
        self.least_gap = self.most_gap = 0.0
        self.is_listed = False  # among the watchers

        # What the game sets.
        self.radius = 0.0
        self.size = 1.0  # the radius, or a stand-in for a radius of 0
        self.half_width = self.half_height = 0.0  # of a box, or zeros for a disc
        self.speed = 0.0
        self.pace = NEVER  # a lower speed, that of its group
        self.acceleration = self.turn_rate = NEVER
        self.mass = 1.0
        self.team = self.layer = 0
        self.solid = self.takes_links = True
        self.pinned = False
        self.is_hard = False  # nobody squeezes against it, just as if it were steered
        self.steer_x = self.steer_y = 0.0
        #: What is left of a push that takes time: the offset, and the seconds.
        self.push_x = self.push_y = self.push_time = 0.0

        # Motion.
        self.x = self.y = 0.0
        self.triangle = -1  # a hint for the mover
        self.velocity_x = self.velocity_y = 0.0
        self.heading_x, self.heading_y = 1.0, 0.0  # of any length
        self.facing_x, self.facing_y = 1.0, 0.0  # the way that it means to go, smoothed
        #: Where the latest update found it, and the mean velocity at which that moved it.
        self.was_x = self.was_y = self.moved_x = self.moved_y = 0.0
        #: How far it can go before it may come to a door that it opens.
        self.door_gap = NEVER

        # This step. The wish is the velocity it would take if alone; `straight` if that keeps to the route.
        self.wish_x = self.wish_y = self.stride = self.owed = 0.0
        self.ahead_x = self.ahead_y = 0.0  # the unit vector to the aim, or zeros
        self.straight = False
        self.pressure = NEVER  # its rank, while it wants others out of its way

    def beat(self) -> float:
        """The time that it takes to walk its own size."""
        return self.size / self.speed if self.speed > 0.0 else NEVER

    def is_going(self) -> bool:
        """Whether it is walking a route, for whatever reason."""
        return self.route.active and self.state != HELD and self.state != CROSSING

    def is_standing(self) -> bool:
        """Whether it means to stay where it is, and does not just wait for a path."""
        return self.stride == 0.0 and (self.state != WALKING or self.speed == 0.0)

    def has_lingered(self) -> bool:
        """Whether it has only just ended a walk, as one does again and again at a goal that moves."""
        return (self.age - self.reached_at) * self.speed < _LINGERING * self.size

    def is_firm(self) -> bool:
        """Whether it makes way for nobody."""
        if self.state == STEERED or self.state == UNPLACED or self.state == DRIVEN or self.speed == 0.0:
            return True
        return self.pinned and self.state != WALKING

    def firmness(self) -> float:
        """The least distance that another keeps from it, as a share of their radii."""
        return 1.0 if self.is_hard or self.state == STEERED else _FIRMNESS

    def is_held_up(self) -> bool:
        """Whether it has got no nearer for longer than a passing jostle would explain."""
        return self.progress.stalled > _JOSTLED * self.beat()

    def is_worn_out(self) -> bool:
        """Whether it has tried in vain for so long that it rests as soon as it is held up."""
        return self.goal.setbacks >= _MOST_SETBACKS

    def is_all_but_there(self) -> bool:
        """Whether it is so near its end that it should slip in, with no more steering and no more pressing."""
        return (
            self.route.active
            and self.route.is_on_last_stretch()
            and self.remaining() < _ALL_BUT_THERE * self.size
        )

    def remaining(self) -> float:
        """The distance left on its route."""
        if not self.route.active:
            return 0.0
        run = self.route.aim_x - self.x
        rise = self.route.aim_y - self.y
        return math.sqrt(run * run + rise * rise) + self.route.beyond

    def cost_to(self, x: float, y: float) -> float:
        """The cost of walking straight to a point: infinite where a wall is in the way."""
        return self.mover.cost(self.triangle, self.x, self.y, x, y)

    def is_clear_for(self, distance: float) -> bool:
        """Whether it is known that no wall is that near."""
        run = self.x - self.steering.clear_x
        rise = self.y - self.steering.clear_y
        room = self.steering.clearance - distance
        return room > 0.0 and run * run + rise * rise < room * room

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
        self.route.sighted = False
        self.route.unseen += distance
