"""Navigator: the half of a pilot that keeps to a way, takes a chase's ways, and tells when it has got there."""

from __future__ import annotations

from typing import Any

from ...ledges.field import DETACHED, Label
from ...ledges.kinds import Matter
from ...ledges.parts import Ledge
from ..body.body import Body
from .chase import Chase
from .controller import Controller
from .physics import Physics
from .resting import Rest
from .spots import Spots
from .states import Footing, News

RUNG = Matter.RUNG
LADDER, AIR = Footing.LADDER, Footing.AIR
ARRIVED, UNREACHABLE, STUCK, AT_LINK = News.ARRIVED, News.UNREACHABLE, News.STUCK, News.AT_LINK
NEVER = float("inf")
_DETACHED = DETACHED

#: How often one that cannot use its chase's field searches by itself, in seconds.
_OWN_SEARCH = 0.4
#: For how many seconds a follower that has given up does not try those moves again.
_RETRY = 8.0


class Navigator:
    """It has a goal while `is_going`, or a `chase`. Its jumper gives it ways to a goal; a chase has its own."""

    physics: Physics
    controller: Controller

    def __init__(self, body: Body, spots: Spots) -> None:
        self.body, self.rest = body, Rest(spots)
        self.news = 0
        #: The latest of ARRIVED and UNREACHABLE for this goal.
        self.told = 0
        self.is_going = self.is_steered = self.is_crossing = self.is_passing = False
        #: Whether it needs a search, and whether one is under way.
        self.wants_way = self.is_asking = False
        #: Whether its way leads all the way, and if not, whether only the moves that it has given up do.
        self.is_complete = self.has_given_up = False
        self.within = self.end_y = 0.0
        self.chase: Chase | None = None
        #: For how many seconds it has pressed on in vain.
        self.stalled = 0.0
        self._field_count = self._rested_at = -1
        self._searches_at = self._end_x = 0.0
        self._retries_at, self._has_reconsidered = NEVER, False

    def leave_spot(self) -> None:
        self.rest.leave()

    def set_off(self, chase: Chase | None, within: float) -> None:
        """For a new goal. A flight that it is on is finished first."""
        if chase is None or chase is not self.chase or within != self.within:
            self.leave_spot()
            self.controller.label, self._field_count = None, -1
            self.controller.attempt = None
        self.chase, self.within, self.is_going = chase, within, True
        self.is_steered = self.is_passing = self.has_given_up = self.wants_way = self._has_reconsidered = (
            False
        )
        self.told, self.news, self.stalled, self._searches_at = 0, self.news & AT_LINK, 0.0, 0.0
        self.body.pace = NEVER

    def halt(self) -> None:
        if not self.rest.is_there:
            self.leave_spot()
        self.chase = self.controller.label = None
        self.is_going = self.is_steered = self.wants_way = self.is_crossing = False
        self.news = self.told = 0
        self.body.pace = NEVER
        if self.physics.footing != AIR:
            self.controller.end_flight(False)
            self.controller.release()
            self.body.velocity_x = 0.0

    def take_way(self, label: Label | None, is_complete: bool, end_y: float) -> None:
        """With None, there is no ground under it to search from."""
        self.controller.label, self.is_complete, self.end_y = label, is_complete, end_y
        self.has_given_up = not is_complete and len(self.controller.failures.avoided) > 0
        if self.has_given_up and self.controller.failures.dare():
            self.controller.label, self.wants_way = None, True
        elif label is None:
            self._end(UNREACHABLE)
        elif (
            label.transit is not None
            or abs(label.takeoff(self.body.x) - self.body.x) > 8.0 * self.body.radius
        ):
            self.is_going = True
            self.leave_spot()
        elif is_complete and self.chase is None:
            self.is_going = True

    def remaining(self) -> float:
        """About how far it has to go, in pixels at its speed. Infinite if it knows no way."""
        body, label, chase = self.body, self.controller.label, self.chase
        if label is None:
            return NEVER
        if chase is not None and self.is_complete:
            least = max(abs(chase.x - body.x), abs(chase.y - body.y))
            if label.transit is None:
                return least
        else:
            least = abs(self.end_y - body.y)
        speed = self.physics.physique.speed
        x = body.x if self.controller.stage is None else self.controller.landing()
        return max(least, speed * (label.time_from(x, speed) % _DETACHED) + abs(x - body.x))

    def fly_on(self, dt: float) -> float:
        """Sets the buttons, and gives how long they may stay so. That is -1 if it is not in the air."""
        controller, chase = self.controller, self.chase
        if controller.is_flying():
            if chase is not None and controller.target is not None:
                self._consult(chase, controller.target, controller.aim_x)
            label = controller.label
            if label is not None and label.ledge is controller.target:
                is_last = chase is not None and label.transit is None and self.is_complete
                controller.aim_x = (
                    chase.x if chase is not None and is_last else label.takeoff(controller.aim_x)
                )
            return controller.fly(dt)
        if controller.has_failed:
            controller.has_failed, controller.label, controller.attempt = False, None, None
            self._field_count, self._searches_at = -1, 0.0
        if self.physics.footing != AIR:
            return -1.0
        self.leave_spot()
        return controller.recover(None if chase is None else chase.field, dt)

    def walk_on(self, dt: float) -> float:
        """The same on the ground or a ladder."""
        chase = self.chase
        if chase is not None and self._rested_at != chase.moves and self.rest.has_spot() and self.is_complete:
            self.leave_spot()
        if self.rest.has_spot() or not (self.is_going or chase is not None):
            if chase is not None and self.physics.ledge is not None:
                self._heed_field(chase)
            return self._stay(dt)
        seconds = self._go_on(dt)
        self.controller.hold_on(seconds)
        return seconds

    def give_up(self, is_stuck: bool) -> None:
        """Something holds it that is not in the level. It tries another move, or else waits until `is_stuck`."""
        label = self.controller.label
        transit = None if label is None or self.rest.has_spot() or self.body.speed == 0.0 else label.transit
        if transit is not None:
            if is_stuck or transit not in self.controller.failures.dared:
                self.stalled = 0.0
                self.controller.fail()
        elif is_stuck:
            self.is_going, self.chase, self.controller.label, self.stalled = False, None, None, 0.0
            self.leave_spot()
            self.news |= STUCK

    def _go_on(self, dt: float) -> float:
        body, controller, chase = self.body, self.controller, self.chase
        had_way = controller.label is not None
        if not controller.locate() and had_way:
            self._field_count, self._searches_at = -1, 0.0
        if chase is not None:
            ledge = self._ledge() if controller.label is None else controller.label.ledge
            if ledge is not None and self._consult(chase, ledge, body.x):
                controller.locate()
        label = controller.label
        if label is None:
            self.wants_way |= chase is None and not self.is_asking
            return dt
        if label.transit is None:
            return self._finish(label, dt)
        if self.within > 0.0 and self.is_complete and self.remaining() <= self.within:
            return self._stop_at(body.x, dt)
        self.is_going = True
        seconds = controller.follow_label(self.end_y if chase is None else chase.y, dt)
        if seconds >= 0.0:
            return seconds
        self.is_crossing = True
        self.news |= AT_LINK
        return dt

    def _finish(self, label: Label, dt: float) -> float:
        """On the last ledge of its way."""
        body, chase, ledge = self.body, self.chase, label.ledge
        x, y, within = label.takeoff(body.x), self.end_y, self.within if self.is_complete else 0.0
        if chase is not None and self.is_complete:
            x, y = ledge.nearest(chase.x), chase.y
            if chase.ledge is not ledge and max(abs(chase.x - body.x), abs(chase.y - body.y)) > within:
                # The target has moved on, and the next field will say where.
                self.is_going = True
                seconds = self.controller.go(x, NEVER, dt)
                return dt if seconds < 0.0 else seconds
            x = chase.x if chase.ledge is not ledge else x
        if ledge.matter != RUNG:
            y = ledge.y_at(body.x) if self.physics.footing == LADDER else NEVER
        elif abs(y - body.y) <= within:
            y = NEVER
        x = min(max(body.x, x - within), x + within)
        is_near = abs(x - body.x) <= 2.0 * self.physics.physique.half_width + self.controller.braking()
        if (
            y == NEVER
            and self.physics.ledge is not None
            and is_near
            and not self.is_passing
            and self._may_settle()
        ):
            return self._stop_at(x, dt)
        seconds = self.controller.go(x, y, dt)
        if seconds >= 0.0:
            self.is_going = True
            return seconds
        self._arrive()
        return dt

    def _stop_at(self, x: float, dt: float) -> float:
        chase = self.chase
        if self.physics.ledge is None or self.is_passing or not self._may_settle():
            self._arrive()
            return dt
        if self.rest.must_wait():
            return dt
        self._rested_at = -1 if chase is None else chase.moves
        self.rest.choose(self.physics, x, True)
        return self._stay(dt)

    def _may_settle(self) -> bool:
        return self.chase is None or self.chase.is_still or not self.is_complete

    def _stay(self, dt: float) -> float:
        """Goes to its spot, and stays there."""
        if self.physics.ledge is None:
            self.leave_spot()
            return dt
        if self.rest.is_displaced(self.controller):
            self.leave_spot()
            if self.chase is not None or self.is_going:
                return 0.0
        seconds = self.rest.approach(self.controller, dt)
        if self.is_going and self.rest.is_there:
            self._arrive()
        return seconds

    def _arrive(self) -> None:
        """It is at the end of its way. A target that is in the air above it has yet to come down."""
        chase, body = self.chase, self.body
        if chase is not None and self.is_complete and not chase.is_still:
            reach = (
                max(self.within, self.physics.physique.half_height + chase.target.radius) + self.physics.slack
            )
            if abs(chase.target.y - body.y) > reach:
                self.is_going = False
                return
        self._end(ARRIVED if self.is_complete else UNREACHABLE)

    def _end(self, news: int) -> None:
        if news == UNREACHABLE and self.has_given_up and not self._has_reconsidered:
            # It may know its body better than when it gave up.
            self._has_reconsidered = True
            if self.controller.failures.reconsider():
                self.controller.label, self._field_count, self._searches_at = None, -1, 0.0
                self.leave_spot()
                return
        self.is_going = False
        if self.is_asking and news == UNREACHABLE:
            return
        if self.told != news:
            self.told = news
            self.news |= STUCK if news == UNREACHABLE and self.has_given_up else news

    def _ledge(self) -> Ledge | None:
        return self.physics.rung() if self.physics.footing == LADDER else self.physics.ledge

    def _heed_field(self, chase: Chase) -> None:
        """One that rests leaves its spot if a new field has it get nearer, or no longer has it get there."""
        was_complete, ledge, x, y = self.is_complete, self.physics.ledge, self._end_x, self.end_y
        if ledge is not None and self._consult(chase, ledge, self.body.x):
            has_moved = abs(self._end_x - x) + abs(self.end_y - y) > self.body.radius
            if was_complete != self.is_complete or (has_moved and not was_complete):
                self.leave_spot()

    def _consult(self, chase: Chase, ledge: Ledge, x: float) -> bool:
        """Takes the way from a place out of the chase's latest field. Says whether it took a new one."""
        field, controller = chase.field, self.controller
        if (
            field is None
            or ledge.number < 0
            or (self._field_count == chase.count and controller.label is not None)
        ):
            return False
        if not field.knows(ledge, x):
            chase.wanted[ledge] = x
            return False
        label = field.best(ledge, x)
        if label is not None and not self._avoids(label):
            controller.label, self._field_count, self.is_complete = (
                label,
                chase.count,
                label.seconds < _DETACHED,
            )
            self.has_given_up = False
            while not self.is_complete and label.onward is not None:
                label = label.onward
            self._end_x, self.end_y = label.left, label.ledge.y
            return True
        if self.body.age >= self._searches_at and not self.is_asking:
            self._retries_at = min(self._retries_at, self.body.age + _RETRY) if self.has_given_up else NEVER
            if self.body.age > self._retries_at and chase.moves != self._rested_at:
                self._retries_at = NEVER
                controller.failures.forgive()
            self.wants_way, self._field_count, self._searches_at = (
                True,
                chase.count,
                self.body.age + _OWN_SEARCH,
            )
        return False

    def _avoids(self, first: Label) -> bool:
        """Whether a way has a move that it has given up, or begins with one that is gone."""
        if first.transit is not None and first.transit.is_gone:
            return True
        avoided: Any = self.controller.failures.avoided
        label = first if len(avoided) > 0 else None
        while label is not None and label.transit not in avoided:
            label = label.onward
        return label is not None
