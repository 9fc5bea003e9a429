"""Bodies: all the bodies of one map, and the loops over them."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from .._core.buffers import Floats, as_floats
from .avoidance.arrival import review, watch_blocker
from .avoidance.avoidance import Avoidance
from .avoidance.detours import Detours
from .avoidance.pushing import carry, sweep
from .avoidance.right_of_way import press
from .avoidance.spatial_hash import SpatialHash
from .body import states
from .body.body import Body
from .body.edit_reactions import Changes
from .body.path_following import intend, walk
from .body.replanning import chase, needs_path
from .body.route import length
from .body.states import News, State

WALKING, HELD, STEERED = State.WALKING, State.HELD, State.STEERED
CROSSING, UNPLACED, REMOVED = State.CROSSING, State.UNPLACED, State.REMOVED
DRIVEN, LANDED = State.DRIVEN, News.LANDED
NEVER = float("inf")

_LONGEST_STEP = states.LONGEST_STEP
#: An update is cut into ticks, so that no step among others is too long: at most this many for a few bodies,
#: and fewer for more, so that one slow frame does not cause a slower one.
_MOST_TICKS, _FEWEST_TICKS, _TICK_WORK = 1024, 4, 60000
#: The sizes that a body walks while its facing catches up with a turn.
_FACING_LAG = 1.5


class Bodies:
    """Python hears only of the bodies that have news."""

    def __init__(self) -> None:
        self._bodies: list[Body] = []
        self._has_removed = False
        self._watchers: list[Body] = []
        self.guests: list[Body] = []
        self._neighbours = SpatialHash()
        self._detours = Detours(self._neighbours)
        self._avoidance = Avoidance(self._neighbours, self._detours)
        self._everyone = SpatialHash()  # for `near`, sorted on demand
        self._is_sorted = False
        self._slack = 0.0  # the farthest that a push has taken anybody since then
        self._has_jumped = False
        self._reporting: list[Body] = []
        self._asker = 0  # whose turn it is to ask for a path

    def add(self, body: Body) -> None:
        self._bodies.append(body)
        self.disturb()

    def disturb(self) -> None:
        """Hears that a body was moved or changed from outside."""
        self._is_sorted = False
        self._has_jumped = True

    def note_motion(self) -> None:
        """Hears that a driven body has moved by its velocity."""
        self._is_sorted = False

    def push(self, body: Body, run: float, rise: float) -> None:
        """Knocks a body back at once. Many pushes in a row share one sorting."""
        everyone = self._sorted()
        x, y = body.x, body.y
        for index in range(everyone.find(x, y, self._slack + body.size, body.layer, everyone.count)):
            if everyone.bodies[everyone.found[index]] is body:
                x, y = everyone.x[everyone.found[index]], everyone.y[everyone.found[index]]
        sweep(body, run, rise, everyone, self._slack)
        self._slack = max(self._slack, length(body.x - x, body.y - y))
        self._has_jumped = True

    def note_removal(self) -> None:
        self._has_removed = True
        self.disturb()

    def forget_floor(self) -> None:
        self._detours.forget_floor()
        self.disturb()

    def bodies(self) -> list[Body]:
        """In the order in which they were added."""
        if self._has_removed:
            self._has_removed = False
            self._bodies = [body for body in self._bodies if body.state != REMOVED]
        return self._bodies

    def discard(self, body: Body) -> None:
        """Lets go of one that goes on in another map."""
        self.bodies().remove(body)
        if body.is_listed:
            self._watchers.remove(body)
        body.is_listed = False
        body.watched = None
        self.disturb()

    def set_guests(self, guests: list[Body]) -> None:
        """Takes the bodies of other maps that are seen from this one. They are avoided, and never moved."""
        self._has_jumped |= len(guests) > 0
        self.guests = guests

    def within(self, left: float, top: float, right: float, bottom: float) -> list[Body]:
        """Those whose centres are in a box."""
        return [body for body in self.bodies() if left <= body.x <= right and top <= body.y <= bottom]

    def watch(self, body: Body, target: Body, least: float, most: float) -> None:
        body.watched = target
        body.least_gap = least
        body.most_gap = most
        if not body.is_listed:
            body.is_listed = True
            self._watchers.append(body)

    def end_watches(self) -> list[Body]:
        """Gives those whose watched body is gone, or has left its range."""
        ended: list[Body] = []
        kept = 0
        for body in self._watchers:
            target = body.watched
            if target is not None:
                gap = length(target.x - body.x, target.y - body.y)
                if target.state != REMOVED and body.least_gap <= gap <= body.most_gap:
                    self._watchers[kept] = body
                    kept += 1
                    continue
                body.watched = None
                ended.append(body)
            body.is_listed = False
        del self._watchers[kept:]
        return ended

    def notice(self, changes: Changes) -> list[Body]:
        """Tells every body of edits, and gives those that have news."""
        for body in self.bodies():
            changes.tell(body)
        return [body for body in self._bodies if body.news]

    def prepare(self, most: int, has_shortcuts: bool) -> list[Body]:
        """Brings followers up to date, and gives up to `most` bodies that need a path, each in its turn."""
        bodies = self.bodies()
        count = len(bodies)
        first = self._asker % max(count, 1)
        wanting: list[Body] = []
        for index in range(first, first + count):
            body = bodies[index if index < count else index - count]
            if body.goal.target is not None:
                chase(body, body.goal.target)
            if len(wanting) < most and needs_path(body, has_shortcuts):
                wanting.append(body)
                self._asker = index + 1
        return wanting

    def near_doors(self, dt: float) -> list[Body]:
        """Those who may come to a door that they can open, within that time."""
        return [body for body in self.bodies() if body.door_gap <= _top_speed(body) * dt]

    def step(self, dt: float) -> list[Body]:
        """Moves everybody for a time above zero, and gives those that have news."""
        solid: list[Body] = []
        fastest = haste = 0.0
        for body in self.bodies():
            if body.state == DRIVEN:
                if body.solid:
                    solid.append(body)
                    fastest = max(fastest, body.speed, length(body.velocity_x, body.velocity_y))
                    press(body)
                continue
            body.was_x = body.x
            body.was_y = body.y
            if body.solid and body.state != CROSSING:
                solid.append(body)
                fastest = max(fastest, _top_speed(body))
                is_walking = (body.route.active or body.state == STEERED) and body.push_time == 0.0
                if is_walking and _top_speed(body) > haste * body.size:
                    haste = _top_speed(body) / body.size
            else:
                if body.state != CROSSING:
                    self._act(body, -1, dt)
                self._sum_up(body, dt)
        own = len(solid)
        for body in self.guests:
            if body.solid and body.state != CROSSING and body.state != REMOVED:
                solid.append(body)
        most = min(max(_TICK_WORK // (len(solid) + 1), _FEWEST_TICKS), _MOST_TICKS) if len(solid) > 1 else 1
        ticks = int(min(haste * dt / _LONGEST_STEP + 1.0, most))
        for tick in range(ticks):
            others_stride = NEVER if ticks > 1 or self._has_jumped else fastest * dt
            self._tick(solid, own, dt / ticks, dt if tick == ticks - 1 else 0.0, others_stride)
        self._has_jumped = False
        self._is_sorted = False
        reporting, self._reporting = self._reporting, []
        return reporting

    def needs_detours(self) -> bool:
        return self._detours.is_due()

    def find_detours(self, steps: int) -> int:
        """A chore. It goes round the bodies as they stood after the latest step."""
        return self._detours.advance(steps)

    def near(self, x: float, y: float, distance: float) -> list[Body]:
        """The bodies whose centres are that near to a point, nearest first."""
        everyone = self._sorted()
        ranked = []
        for index in range(everyone.find(x, y, distance + self._slack, -1, everyone.count)):
            owner = everyone.found[index]
            body = everyone.bodies[owner]
            gap = length(body.x - x, body.y - y)
            if gap <= distance:
                ranked.append((gap, owner))
        ranked.sort()
        return [everyone.bodies[owner] for _, owner in ranked]

    def solid_near(self, x: float, y: float, distance: float, layer: int) -> list[Body]:
        """The solid bodies whose rims are that near to a point on a layer."""
        everyone = self._sorted()
        found = []
        for index in range(everyone.find(x, y, distance + self._slack, layer, everyone.count)):
            body = everyone.bodies[everyone.found[index]]
            if (
                body.solid
                and body.state != CROSSING
                and length(body.x - x, body.y - y) <= distance + body.radius
            ):
                found.append(body)
        return found

    def pairs(self, velocities: bool) -> NDArray[np.float64]:
        """A new (n, 2) array of the positions, or of the velocities."""
        pairs = np.empty((len(self.bodies()), 2))
        flat: Floats = as_floats(pairs)
        slot = 0
        for body in self._bodies:
            flat[slot] = body.velocity_x if velocities else body.x
            flat[slot + 1] = body.velocity_y if velocities else body.y
            slot += 2
        return pairs

    def headings(self) -> NDArray[np.float64]:
        headings = np.empty(len(self.bodies()))
        flat: Floats = as_floats(headings)
        for slot, body in enumerate(self._bodies):
            flat[slot] = math.atan2(body.heading_y, body.heading_x) * (180.0 / math.pi)
        return headings

    def radii(self) -> NDArray[np.float64]:
        radii = np.empty(len(self.bodies()))
        flat: Floats = as_floats(radii)
        for slot, body in enumerate(self._bodies):
            flat[slot] = body.radius
        return radii

    def sizes(self) -> NDArray[np.float64]:
        sizes = np.empty((len(self.bodies()), 2))
        flat: Floats = as_floats(sizes)
        for slot, body in enumerate(self._bodies):
            flat[2 * slot] = 2.0 * body.half_width
            flat[2 * slot + 1] = 2.0 * body.half_height
        return sizes

    def _sorted(self) -> SpatialHash:
        if not self._is_sorted:
            self._is_sorted = True
            self._slack = 0.0
            self._everyone.sort(list(self.bodies()))
        return self._everyone

    def _tick(self, solid: list[Body], own: int, dt: float, frame: float, others_stride: float) -> None:
        """Slow bodies sit out ticks until they are owed a full step. The last tick has the `frame`'s time.

        Those after the first `own` are guests. `others_stride` is the farthest that anybody will move, which is
        infinite if bodies may have jumped.
        """
        self._avoidance.begin_tick()
        self._neighbours.sort(solid)
        for body in solid:  # in a loop of its own, so that the processor fetches many bodies' memory at once
            body.steering.room -= others_stride
        for index in range(own):
            body = solid[index]
            if body.state == DRIVEN:
                continue
            body.owed += dt
            if frame > 0.0 or (body.owed + dt) * _top_speed(body) > _LONGEST_STEP * body.size:
                if body.state != CROSSING:
                    self._act(body, index, body.owed)
                    self._neighbours.note(index, body)
                body.owed = 0.0
            if frame > 0.0:
                self._sum_up(body, frame)

    def _act(self, body: Body, index: int, dt: float) -> None:
        """Runs the stages of one step. `index` is the body's among the neighbours, or -1 if it avoids nobody."""
        body.age += dt
        if body.state == UNPLACED:
            return
        if body.push_time > 0.0:
            carry(body, self._neighbours, dt)
            return
        if body.state == HELD:
            watch_blocker(body)
            if body.state == HELD:
                self._detours.request(body)
        was_going = body.is_going()
        intend(body, dt)
        if index < 0 or body.state == CROSSING:
            walk(body, dt)
        else:
            self._avoidance.step(body, index, dt)
        if was_going and body.state != CROSSING and body.state != HELD:
            review(body, self._neighbours, dt)

    def _sum_up(self, body: Body, dt: float) -> None:
        body.moved_x = (body.x - body.was_x) / dt
        body.moved_y = (body.y - body.was_y) / dt
        pace = math.sqrt(body.moved_x * body.moved_x + body.moved_y * body.moved_y)
        body.door_gap -= pace * dt
        if body.push_time == 0.0 and not body.news & LANDED:
            if pace > 0.05 * body.speed and (body.turn_rate == NEVER or body.state == STEERED):
                body.heading_x = body.moved_x
                body.heading_y = body.moved_y
            _turn_to_face(body, pace * dt)
        has_stopped = body.age - body.reached_at < dt and body.state != WALKING
        if body.state == CROSSING or (has_stopped and body.goal.target is None and not body.goal.is_waypoint):
            body.velocity_x = body.velocity_y = 0.0
        if body.news:
            self._reporting.append(body)


def _turn_to_face(body: Body, distance: float) -> None:
    """Eases the facing toward where a body means to go, whichever way it is jostled."""
    if body.state == STEERED:
        if _top_speed(body) > 0.0:
            body.facing_x = body.steer_x / _top_speed(body)
            body.facing_y = body.steer_y / _top_speed(body)
    elif body.turn_rate < NEVER:
        body.facing_x = body.heading_x
        body.facing_y = body.heading_y
    elif body.ahead_x != 0.0 or body.ahead_y != 0.0:
        ease = 1.0 - body.steering.strain
        share = min(ease * ease * ease * ease * distance / (_FACING_LAG * body.size), 1.0)
        body.facing_x += (body.ahead_x - body.facing_x) * share
        body.facing_y += (body.ahead_y - body.facing_y) * share


def _top_speed(body: Body) -> float:
    if body.push_time > 0.0:
        return max(length(body.push_x, body.push_y) / body.push_time, body.speed)
    return length(body.steer_x, body.steer_y) if body.state == STEERED else body.speed
