"""Pilot: takes one jumper through a frame, toward its goal. Python hears only of those with news or with no way."""

from __future__ import annotations

from typing import Any

from ...ledges.field import DETACHED, Label
from ...ledges.graph import Graph
from ...ledges.kinds import Gait, Matter
from ...ledges.parts import Ledge
from ..body.body import Body
from .chase import Chase
from .controller import Controller
from .physics import Physics
from .spots import Spot, Spots
from .states import Footing, News

RUNG = Matter.RUNG
GROUND, LADDER, AIR = Footing.GROUND, Footing.LADDER, Footing.AIR
ARRIVED, UNREACHABLE, STUCK = News.ARRIVED, News.UNREACHABLE, News.STUCK
AT_LINK, FELL_OUT = News.AT_LINK, News.FELL_OUT
NEVER = float("inf")
_DETACHED = DETACHED

#: The most steps of physics in one frame. They are short only in the air, and a long frame has many.
_MOST_STEPS = 20000
#: How many steps it may take in the time of a short one.
_FREE_STEPS = 32
#: In seconds: the longest step of one that is steered or pushed; how long it may press on in vain before it is stuck;
#: and how often one that cannot use its chase's field searches by itself.
_SHORT_STEP, _PATIENCE, _OWN_SEARCH = 1.0 / 120.0, 1.5, 0.4
#: A move that has failed this often is given up.
_MOST_FAILURES = 3


class Pilot:
    """It has a goal while `is_going`, or a `chase`. Its jumper gives it ways to a goal; a chase has its own."""

    physics: Physics
    controller: Controller

    def __init__(self, body: Body, spots: Spots, jumper: Any) -> None:
        self.body, self.jumper, self._spots = body, jumper, spots
        self.spot = Spot()
        self.news = 0
        #: The latest of ARRIVED and UNREACHABLE for this goal.
        self.told = 0
        #: It has physics and a controller once it `is_placed`. It does not move while it `is_out`, for lack of room.
        self.is_out = True
        self.is_placed = self.is_going = self.is_steered = self.is_crossing = self.is_passing = False
        #: Whether it needs a search, and whether one is under way.
        self.wants_way = self.is_asking = False
        #: Whether its way leads all the way, and if not, whether only the moves that it has given up do.
        self.is_complete = self.has_given_up = False
        self.within = self.end_y = 0.0
        self.chase: Chase | None = None
        self.failures: dict[Any, int] = {}
        self.avoided: frozenset[Any] = frozenset()
        self.push_x = self.push_y = self.push_time = 0.0
        #: Whether the game's physics has moved it since the latest update, and where the one before had left it.
        self.is_reported = False
        self._last_x, self._last_y, self._last_speed, self._last_dt = body.x, body.y, 0.0, 0.0
        self._field_count = self._rested_at = -1
        self._stalled = self._searches_at = self._end_x = 0.0
        self._is_resting = False

    def stand_on(self, graph: Graph) -> None:
        """It has no way and no spot there."""
        old, self.physics = self.controller if self.is_placed else None, Physics(self.body, graph)
        self.controller = Controller(self.physics)
        if old is not None:
            self.physics.footing, self.physics.air_jumps = (
                old.physics.footing,
                min(old.physics.air_jumps, graph.physique.air_jumps),
            )
            self.controller.aim_x, self.controller.aim_y = old.aim_x, old.aim_y
        self.is_placed = True
        self.failures, self.avoided = {}, frozenset()
        self.lose_footing()

    def lose_footing(self) -> None:
        """Goes on from where the body now is."""
        self.controller.end_flight(False)
        self.physics.settle()
        self.leave_spot()

    def leave_spot(self) -> None:
        self.spot.x, self._is_resting = NEVER, False

    def set_off(self, chase: Chase | None, within: float) -> None:
        """For a new goal. A flight that it is on is finished first."""
        if chase is None or chase is not self.chase or within != self.within:
            self.leave_spot()
            self.controller.label, self._field_count = None, -1
            self.controller.attempt = None
        self.chase, self.within, self.is_going = chase, within, True
        self.is_steered = self.is_passing = self.has_given_up = self.wants_way = False
        self.told, self.news, self._stalled, self._searches_at = 0, self.news & AT_LINK, 0.0, 0.0
        self.body.pace = NEVER

    def halt(self) -> None:
        if not self._is_resting:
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
        self.has_given_up = not is_complete and len(self.avoided) > 0
        if label is None:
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

    def advance(self, dt: float) -> None:
        """One frame, whose length is above zero."""
        body, physics, controller = self.body, self.physics, self.controller
        body.was_x, body.was_y = body.x, body.y
        physics.has_caught_ladder = False
        if self.is_crossing:
            controller.release()
            body.velocity_x = body.velocity_y = 0.0
        elif self.is_reported and self.push_time <= 0.0:
            self._observe(dt)
            for _ in range(8):
                if self._decide(dt) != 0.0:
                    break
            body.age += dt
        else:
            controller.frame = 0.0
            left = dt
            for count in range(_MOST_STEPS):
                seconds = min(self._push(left) if self.push_time > 0.0 else self._decide(left), left)
                if count > _FREE_STEPS + _FREE_STEPS * (dt - left) / _SHORT_STEP:
                    seconds = min(
                        max(seconds, _SHORT_STEP), left
                    )  # so that no step of no length is repeated for long
                physics.step(controller.pad, seconds)
                body.age += seconds
                left -= seconds
                if left <= 0.0 or self.is_crossing or body.y > physics.space.pit:
                    break
        self._sum_up(dt)

    def _observe(self, dt: float) -> None:
        body, controller = self.body, self.controller
        before = self._last_dt if self._last_dt > 0.0 else dt
        moved = body.x - self._last_x
        if controller.frame > 0.0:
            controller.learn(moved, body.y - self._last_y, body.velocity_x - self._last_speed, before)
        controller.frame = dt
        if self.chase is not None and not self.chase.is_wary:
            self.chase.be_wary()
        velocity = body.velocity_y
        self.physics.observe(controller.pad, body.y - self._last_y, before)
        body.velocity_y = velocity
        stride = 1.5 * body.speed * max(before, dt) + 2.0 * self.physics.slack
        if abs(moved) > stride or abs(body.velocity_x) > 1.5 * body.speed:  # it was knocked back
            controller.end_flight(False)
            self.leave_spot()

    def _push(self, dt: float) -> float:
        seconds = min(dt, self.push_time, _SHORT_STEP)
        self.push_time -= seconds
        self.controller.release()
        self.controller.end_flight(False)
        self.leave_spot()
        self.physics.move_by(self.push_x * seconds)
        if self.push_y < 0.0 or self.physics.footing == AIR:
            self.physics.lift_by(self.push_y * seconds)
        return seconds

    def _decide(self, dt: float) -> float:
        """Sets the buttons, and gives how long they may stay so. That is 0 if it must be asked again at once."""
        controller, physics, chase = self.controller, self.physics, self.chase
        if self.is_steered:
            return self._steer(dt)
        if controller.is_flying():
            label = controller.label
            if chase is not None and controller.target is not None:
                self._consult(chase, controller.target, controller.aim_x)
                label = controller.label
            if label is not None and label.ledge is controller.target:
                is_last = chase is not None and label.transit is None and self.is_complete
                controller.aim_x = (
                    chase.x if chase is not None and is_last else label.takeoff(controller.aim_x)
                )
            return controller.fly(dt)
        if controller.failed is not None:
            self._note_failure()
        if physics.footing == AIR:
            self.leave_spot()
            return controller.recover(None if chase is None else chase.field, dt)
        controller.release()
        if physics.footing == GROUND and physics.ledge is None and controller.frame == 0.0:
            return self._get_out(dt)
        if chase is not None and self._rested_at != chase.moves and self.spot.x < NEVER and self.is_complete:
            self.leave_spot()
        if self.spot.x < NEVER or not (self.is_going or chase is not None):
            if chase is not None and physics.ledge is not None:
                self._heed_field(chase)
            return self._rest(dt)
        seconds = self._go_on(dt)
        controller.hold_on(seconds)
        return seconds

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
        if (
            (
                y == NEVER
                and self.physics.ledge is not None
                and abs(x - body.x) <= 2.0 * self.physics.physique.half_width
            )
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
        self._rested_at = -1 if chase is None else chase.moves
        self._take_spot(x, True)
        return self._rest(dt)

    def _may_settle(self) -> bool:
        return self.chase is None or self.chase.is_still or not self.is_complete

    def _take_spot(self, x: float, may_move: bool) -> None:
        body, ledge = self.body, self.physics.ledge
        assert ledge is not None
        side = 1 if body.x > x or (body.x == x and body.facing_x < 0.0) else -1
        self.spot.layer = body.layer if body.solid else -1
        self._spots.take(self.spot, self.physics.graph, ledge, x, side if may_move and body.solid else 0)

    def _rest(self, dt: float) -> float:
        """Goes to its spot, and stays there."""
        body, controller = self.body, self.controller
        if self.physics.ledge is None:
            self.leave_spot()
            return dt
        if self._is_resting and abs(self.spot.x - body.x) <= 2.0 * controller.tolerance():
            seconds = -1.0
        else:
            if self._is_resting and (self.chase is not None or self.is_going):
                self.leave_spot()
                return 0.0
            if self.spot.x == NEVER or self._is_resting:
                self._is_resting = False
                self._take_spot(body.x, not body.pinned)
            seconds = controller.go(self.spot.x, NEVER, dt)
        if seconds >= 0.0:
            return seconds
        self._is_resting = controller.frame == 0.0 or abs(body.velocity_x) < 0.25 * body.speed + 1e-9
        if self.is_going and self._is_resting:
            self._arrive()
        return dt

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
        label = first if len(self.avoided) > 0 else None
        while label is not None and label.transit not in self.avoided:
            label = label.onward
        return label is not None

    def _note_failure(self) -> None:
        transit, self.controller.failed = self.controller.failed, None
        self.failures[transit] = self.failures.get(transit, 0) + 1
        if self.failures[transit] >= _MOST_FAILURES:
            self.avoided = self.avoided | {transit}
        if self.controller.was_refused and self.controller.frame > 0.0:
            self._note_refusal(transit)
        self.controller.label, self._field_count, self._searches_at = None, -1, 0.0
        self.controller.attempt = None

    def _note_refusal(self, transit: Any) -> None:
        """In many games nobody can jump off a ladder. Then it gives up all those jumps at once."""
        ledges = self.physics.graph.ledges
        if not transit.is_gone and ledges[transit.source].matter == RUNG:
            self.failures[None] = self.failures.get(None, 0) + 1
            if self.failures[None] >= _MOST_FAILURES - 1:
                rungs = [each for each in ledges if each is not None and each.matter == RUNG]
                self.avoided |= {each for rung in rungs for each in rung.departures if each.gait == Gait.JUMP}

    def _get_out(self, dt: float) -> float:
        """From ground that is no ledge, such as that under a hazard, it makes for the nearest ledge."""
        body, physics, pad = self.body, self.physics, self.controller.pad
        ledge = physics.graph.nearest_of(physics.graph.ledges, body.x, body.y)
        if ledge is None or self.jumper.is_paused:
            return dt
        pad.move = 1.0 if ledge.nearest(body.x) > body.x else -1.0
        pad.jump = self._stalled > 0.0 and not physics.is_jump_held and self._stalled < _PATIENCE
        return min(dt, _SHORT_STEP)

    def _steer(self, dt: float) -> float:
        """Up is a climb where there is a ladder, and otherwise a jump. Down is a climb or a drop."""
        body, physics, pad = self.body, self.physics, self.controller.pad
        self.controller.end_flight(False)
        self.leave_spot()
        is_held = pad.jump
        self.controller.release()
        pad.move = min(max(body.steer_x / max(body.speed, 1e-9), -1.0), 1.0)
        if body.steer_y != 0.0 and physics.rung() is not None:
            pad.climb = min(max(body.steer_y / physics.physique.climb_speed, -1.0), 1.0)
        elif body.steer_y != 0.0:
            pad.jump = body.steer_y < 0.0 and (is_held if physics.footing == AIR else not is_held)
            pad.drop = body.steer_y > 0.0
        return dt if self.controller.frame > 0.0 else min(dt, _SHORT_STEP)

    def _sum_up(self, dt: float) -> None:
        body, controller = self.body, self.controller
        pad = controller.pad
        from_x, from_y = (self._last_x, self._last_y) if controller.frame > 0.0 else (body.was_x, body.was_y)
        body.moved_x, body.moved_y = (body.x - from_x) / dt, (body.y - from_y) / dt
        self._last_x, self._last_y, self._last_speed, self._last_dt = body.x, body.y, body.velocity_x, dt
        self.is_reported = False
        if abs(pad.move) > 0.5 and pad.move * body.moved_x >= 0.0:
            body.heading_x = body.facing_x = 1.0 if pad.move > 0.0 else -1.0
            body.heading_y = body.facing_y = 0.0
        elif self.physics.footing == LADDER and pad.climb != 0.0:
            body.heading_y = body.facing_y = 1.0 if pad.climb > 0.0 else -1.0
            body.heading_x = body.facing_x = 0.1 if body.facing_x > 0.0 else -0.1
        elif self.physics.footing != LADDER and body.facing_y != 0.0:
            body.heading_x = body.facing_x = 1.0 if body.facing_x >= 0.0 else -1.0
            body.heading_y = body.facing_y = 0.0
        is_trying = pad.move != 0.0 or pad.climb != 0.0
        self._stalled = (
            self._stalled + dt if is_trying and body.moved_x == 0.0 and body.moved_y == 0.0 else 0.0
        )
        if self._stalled > _PATIENCE and self.is_going:
            self._give_up()
        if body.y > self.physics.space.pit:
            self.news |= FELL_OUT

    def _give_up(self) -> None:
        """Something holds it that is not in the level."""
        label, self._stalled = self.controller.label, 0.0
        if label is not None and label.transit is not None and self.spot.x == NEVER and self.body.speed > 0.0:
            self.failures[label.transit] = _MOST_FAILURES
            self.controller.failed = label.transit
        else:
            self.is_going, self.chase, self.controller.label = False, None, None
            self.leave_spot()
            self.news |= STUCK


def disturbed_by(pilots: list[Pilot], boxes: list[Any]) -> list[Pilot]:
    """Brings their graphs up to date. Gives those who are out, have lost their ledge, or are or fly near a box."""
    disturbed = []
    for pilot in pilots:
        if not pilot.is_placed or pilot.is_crossing:
            continue
        body, physics, stage = pilot.body, pilot.physics, pilot.controller.stage
        if pilot.is_out:
            disturbed.append(pilot)
            continue
        physics.graph.catch_up()
        left, top, right, bottom = body.x, body.y, body.x, body.y
        while stage is not None:
            x = min(max(pilot.controller.aim_x, stage.aim_left), stage.aim_right)
            left, top, right, bottom = min(left, x), min(top, stage.y), max(right, x), max(bottom, stage.y)
            stage = stage.next
        near = physics.physique.stair + physics.physique.clearance
        wide, tall = physics.physique.half_width + near, physics.physique.half_height + near
        ledge = physics.ledge if pilot.controller.target is None else pilot.controller.target
        is_disturbed = ledge is not None and ledge.number < 0
        for box_left, box_top, box_right, box_bottom in boxes:
            if box_left <= right + wide and box_right >= left - wide:
                is_disturbed |= box_top <= bottom + tall and box_bottom >= top - tall
        if is_disturbed:
            disturbed.append(pilot)
    return disturbed


def advance_all(pilots: list[Pilot], dt: float) -> list[Pilot]:
    """Gives those that have news or want a way."""
    heard = []
    for pilot in pilots:
        if not pilot.is_out:
            pilot.advance(dt)
            if pilot.news or pilot.wants_way:
                heard.append(pilot)
    return heard
