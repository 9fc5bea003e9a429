"""Pilot: takes one jumper through a frame, whoever moves it. Python hears only of those with news or with no way."""

from __future__ import annotations

from typing import Any

from ...ledges.graph import Graph
from ..body.body import Body
from .controller import Controller
from .handling import Handling
from .navigator import Navigator
from .physics import Physics
from .rehearsal import Rehearsal
from .spots import Spots
from .states import Footing, News

GROUND, LADDER, AIR = Footing.GROUND, Footing.LADDER, Footing.AIR
FELL_OUT = News.FELL_OUT
NEVER = float("inf")

#: The most steps of physics in one frame. They are short only in the air, and a long frame has many.
_MOST_STEPS = 20000
#: How many steps it may take in the time of a short one.
_FREE_STEPS = 32
#: In seconds: the longest step of one that is steered or pushed, and of one that has an `acceleration`.
_SHORT_STEP, _TICK = 1.0 / 120.0, 1.0 / 59.0
#: In seconds: how long it may press on in vain before it gives up a move, and before it is stuck.
_MOVE_PATIENCE, _PATIENCE = 0.4, 1.5
#: A body that is moved frame by frame faces the other way once it has this share of its speed, and not at each tap.
_TURNED = 0.3


class Pilot(Navigator):
    """It has physics and a controller once it `is_placed`. It does not move while it `is_out`, for lack of room."""

    def __init__(self, body: Body, spots: Spots, rehearsal: Rehearsal, jumper: Any) -> None:
        super().__init__(body, spots)
        self.jumper, self._rehearsal = jumper, rehearsal
        self.is_out, self.is_placed = True, False
        self.push_x = self.push_y = self.push_time = 0.0
        #: Whether the game's physics has moved it since the latest update, and where the one before had left it.
        self.is_reported = False
        self._last_x, self._last_y, self._last_dt = body.x, body.y, 0.0
        #: For how many seconds it has stood on something that is no ledge.
        self._off_ledge = 0.0

    def stand_on(self, graph: Graph) -> None:
        """It has no way and no spot there."""
        old, self.physics = self.controller if self.is_placed else None, Physics(self.body, graph)
        self.controller = Controller(self.physics, self._rehearsal)
        if old is not None:
            self.physics.footing = old.physics.footing
            self.physics.air_jumps = min(old.physics.air_jumps, graph.physique.air_jumps)
            self.controller.aim_x, self.controller.aim_y = old.aim_x, old.aim_y
            if old.has_handling:
                self.controller.take_handling(old.handling)
        self.is_placed = True
        self.lose_footing()

    def lose_footing(self) -> None:
        """Goes on from where the body now is."""
        self.controller.end_flight(False)
        self.physics.settle()
        self.leave_spot()

    def advance(self, dt: float) -> None:
        """One frame, whose length is above zero."""
        body, physics, controller = self.body, self.physics, self.controller
        body.was_x, body.was_y = body.x, body.y
        physics.has_caught_ladder = False
        if self.is_crossing:
            controller.release()
            body.velocity_x = body.velocity_y = 0.0
        elif self.is_reported and self.push_time <= 0.0:
            self._read_buttons(dt, self._observe(dt))
        elif body.acceleration < NEVER and self.push_time <= 0.0:
            physics.is_observed = False
            ticks = int(min(dt / _TICK + 1.0, _MOST_STEPS))
            for _ in range(ticks):
                self._hear_buttons()
                self._read_buttons(dt / ticks, controller.frame > 0.0)
                physics.step(controller.pad, dt / ticks)
                if self.is_crossing or body.y > physics.space.pit:
                    break
        else:
            controller.frame, physics.is_observed = 0.0, False
            left = dt
            for count in range(_MOST_STEPS):
                seconds = min(self._push(left) if self.push_time > 0.0 else self._decide(left), left)
                if count > _FREE_STEPS + _FREE_STEPS * (dt - left) / _SHORT_STEP:
                    # So that no step of no length is repeated for long.
                    seconds = min(max(seconds, _SHORT_STEP), left)
                physics.step(controller.pad, seconds)
                body.age += seconds
                left -= seconds
                if left <= 0.0 or self.is_crossing or body.y > physics.space.pit:
                    break
        self._sum_up(dt)

    def _hear_buttons(self) -> None:
        controller = self.controller
        if not controller.has_handling:
            controller.take_handling(Handling(self.physics))
        controller.handling.hear(controller.pad)

    def _observe(self, dt: float) -> bool:
        """Takes in what the game's physics did, and says whether that came of the buttons alone."""
        body, controller = self.body, self.controller
        before, velocity = self._last_dt if self._last_dt > 0.0 else dt, body.velocity_y
        self._hear_buttons()
        self.physics.is_observed = True
        self.physics.observe(controller.handling.obeyed, body.y - self._last_y, before)
        body.velocity_y = velocity
        stride = 1.5 * body.speed * max(before, dt, _TICK) + 2.0 * self.physics.slack
        if abs(body.x - self._last_x) <= stride and abs(body.velocity_x) <= 1.5 * body.speed:
            return controller.frame > 0.0
        controller.end_flight(False)  # it was knocked back
        self.leave_spot()
        return False

    def _read_buttons(self, dt: float, is_unbroken: bool) -> None:
        """Sets them for one whole frame."""
        controller = self.controller
        controller.handling.watch(dt, is_unbroken)
        controller.frame = dt
        if self.chase is not None and not self.chase.is_wary:
            self.chase.be_wary()
        for _ in range(8):
            if self._decide(dt) != 0.0:
                break
        self.body.age += dt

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
        physics = self.physics
        if self.is_steered:
            return self._steer(dt)
        seconds = self.fly_on(dt)
        if seconds >= 0.0:
            return seconds
        self.controller.release()
        self._off_ledge = self._off_ledge + dt if physics.footing == GROUND and physics.ledge is None else 0.0
        if self._off_ledge > (_MOVE_PATIENCE if physics.is_observed else 0.0):
            return self._get_out(dt)
        seconds = self.walk_on(dt)
        if seconds > 0.0 and self.controller.frame > 0.0:
            self.controller.save_itself(None if self.chase is None else self.chase.field, dt)
            if self.controller.stage is not None:
                self.leave_spot()
        return seconds

    def _get_out(self, dt: float) -> float:
        """From ground that is no ledge, such as that under a hazard, it makes for the nearest ledge."""
        body, physics, pad = self.body, self.physics, self.controller.pad
        ledge = physics.graph.nearest_of(physics.graph.ledges, body.x, body.y)
        is_idle = physics.is_observed and not (self.is_going or self.chase is not None)
        if ledge is None or is_idle or self.jumper.is_paused:
            return dt
        run = ledge.nearest(body.x) - body.x
        if abs(run) <= physics.slack:  # it is over the ledge, on something that the game has put there
            run = body.facing_x
        pad.move = 1.0 if run > 0.0 else -1.0
        pad.jump = self.stalled > 0.0 and not physics.is_jump_held and self.stalled < _PATIENCE
        return dt if self.controller.frame > 0.0 else min(dt, _SHORT_STEP)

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
        from_x, from_y = (
            (self._last_x, self._last_y) if self.physics.is_observed else (body.was_x, body.was_y)
        )
        body.moved_x, body.moved_y = (body.x - from_x) / dt, (body.y - from_y) / dt
        self._last_x, self._last_y, self._last_dt = body.x, body.y, dt
        self.is_reported = False
        least = _TURNED * body.speed if controller.frame > 0.0 else 0.0
        if abs(pad.move) > 0.5 and pad.move * body.moved_x >= least:
            body.heading_x = body.facing_x = 1.0 if pad.move > 0.0 else -1.0
            body.heading_y = body.facing_y = 0.0
        elif self.physics.footing == LADDER and pad.climb != 0.0:
            body.heading_y = body.facing_y = 1.0 if pad.climb > 0.0 else -1.0
            body.heading_x = body.facing_x = 0.1 if body.facing_x > 0.0 else -0.1
        elif self.physics.footing != LADDER and body.facing_y != 0.0:
            body.heading_x = body.facing_x = 1.0 if body.facing_x >= 0.0 else -1.0
            body.heading_y = body.facing_y = 0.0
        is_trying = pad.move != 0.0 or pad.climb != 0.0
        self.stalled = self.stalled + dt if is_trying and body.moved_x == 0.0 and body.moved_y == 0.0 else 0.0
        if self.stalled > _MOVE_PATIENCE and self.is_going:
            self.give_up(self.stalled > _PATIENCE)
        if body.y > self.physics.space.pit:
            self.news |= FELL_OUT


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
