"""RunUp: where and how fast a body that is moved frame by frame takes off, and how it gets there."""

from __future__ import annotations

from ...ledges.course import Stage
from ...ledges.field import Label
from ...ledges.kinds import Gait, Matter
from ...ledges.parts import Ledge, Transit
from .handling import Handling
from .rehearsal import Rehearsal, Steering

RUNG = Matter.RUNG
JUMP, FALL = Gait.JUMP, Gait.FALL
NEVER = float("inf")

#: How many places are tried on each side of the one that the way names, and how many speeds each way.
_PLACES, _SPEEDS = 4, 2
#: The risk that is worth a second to avoid.
_RISK_A_SECOND = 0.15
#: A run-up is followed in thought for this many frames at most.
_LONGEST = 120


class RunUp:
    """The plan for one move. It takes off at `x`, with the velocity `speed`."""

    transit: Transit
    _ledge: Ledge
    _target: Ledge
    _stage: Stage

    def __init__(self, handling: Handling, rehearsal: Rehearsal) -> None:
        self._handling, self._rehearsal = handling, rehearsal
        self.steering = Steering()
        self.x = self.speed = self.margin = 0.0
        #: How often the body has come to the place, and could not take off.
        self.misses = 0
        self._version = -1
        self._aim = self._risk = self._cost = self._start = self._left = self._right = 0.0
        self._is_committed = False

    def forget(self) -> None:
        self._version, self.misses = -1, 0

    def plan(self, label: Label, stage: Stage) -> bool:
        """Chooses the best takeoff, unless it has one and has learnt nothing since. Says whether it has one."""
        rehearsal, work = self._rehearsal, self._rehearsal.work
        if self._version != self._handling.version and rehearsal.allowance > 0.0:
            self._choose(label, stage)
            rehearsal.allowance -= rehearsal.work - work + _LONGEST
        return self._version >= 0

    def _choose(self, label: Label, stage: Stage) -> None:
        handling, rehearsal, physics = self._handling, self._rehearsal, self._handling.physics
        transit, onward = label.transit, label.onward
        assert transit is not None
        assert onward is not None
        self._version, self._is_committed, self._cost, self.margin = handling.version, False, NEVER, -NEVER
        self.transit, self._ledge, self._target, self._stage = transit, label.ledge, onward.ledge, stage
        self._aim = onward.takeoff(label.takeoff(handling.x))
        if transit.gait == FALL:
            self._plan_fall()
            return
        inset = physics.physique.clearance if label.ledge.matter == RUNG else physics.slack
        inset = min(inset, 0.5 * (transit.start_right - transit.start_left))
        self._left, self._right = transit.start_left + inset, transit.start_right - inset
        # Taking off a little nearer to where it lands costs no time.
        leeway = 3.0 * physics.physique.clearance
        best = min(max(self._aim, label.takeoff(handling.x) - leeway), label.takeoff(handling.x) + leeway)
        best = min(max(best, self._left), self._right)
        self._lay_out(label.ledge.y_at(best))
        onward_side = 1.0 if self._aim > best else -1.0
        for number in range(2 * _PLACES + 1):
            away = (number + 1) // 2
            x = best + (onward_side if number % 2 else -onward_side) * 0.6 * away * away * rehearsal.comfort
            inner = best + (x - best) * (away - 1) * (away - 1) / max(away * away, 1)
            if number > 0 and not self._left < inner < self._right and (away > 1 or self._is_end(best, x)):
                continue
            x = min(max(x, self._left), self._right)
            for step in range(1 if handling.is_instant() else 2 * _SPEEDS + 1):
                share = 0.0 if handling.is_instant() else onward_side * (_SPEEDS - step) / _SPEEDS
                self._consider(x, share * handling.top_speed(share), abs(x - best))

    def heading(self) -> float:
        """The x to run for now: the start of the run-up, or so far past the place that it has its speed there."""
        handling = self._handling
        if self.speed == 0.0:
            return self.x
        if not self._is_committed:
            side = 1.0 if self.speed > 0.0 else -1.0
            is_back = abs(self._start - handling.x) <= handling.physics.slack and side * handling.speed >= 0.0
            gained = self._speed_at(self.x, side, handling.x, handling.speed)
            self._is_committed = is_back or gained >= 0.97 * abs(self.speed)
        if not self._is_committed:
            return self._start
        return self.x + handling.braking(self.speed, False, handling.frame) + self.speed * handling.frame

    def is_time(self, tolerance: float) -> bool:
        """Whether to take off in this frame. If the moment has gone, or will be a bad one, it counts a miss."""
        handling, rehearsal = self._handling, self._rehearsal
        x, speed = handling.x, handling.speed
        ahead, stride = abs(self.x - x), self._stride(speed)
        if self.transit.gait == FALL:
            return self._is_committed and self._is_last(x, speed)
        is_still = self.speed == 0.0 and ahead <= tolerance
        is_still = is_still and handling.move_toward(self.x - x, speed, False, handling.frame) == 0.0
        is_last = is_still or (self._is_committed and self._is_last(x, speed))
        if self.transit.gait == JUMP and not handling.can_jump():
            return False
        if is_last or ahead <= stride + tolerance:
            is_good = self._is_good(x, speed)
            if is_good and (is_last or rehearsal.is_safe() or rehearsal.risk <= 1.1 * self._risk):
                return True
            if is_last and self._is_too_late(x, speed) and self._is_borne(x):
                return True
            is_missed = is_last
        else:
            is_missed = self._is_committed and self._will_miss(x, speed)
        if is_missed:
            self._version, self.misses = -1, self.misses + 1
        return False

    def _stride(self, speed: float) -> float:
        """How far it may run before its next chance to take off."""
        handling = self._handling
        speed = handling.speed_after(speed, 1.0 if speed > 0.0 else -1.0, False, handling.frame)
        return (
            abs(handling.run_at(speed))
            * handling.longest
            * (handling.period if self.transit.gait == JUMP else 1)
        )

    def _is_last(self, x: float, speed: float) -> bool:
        """Whether a body that runs up gets no later chance that is nearer to the place."""
        side, stride = 1.0 if self.speed > 0.0 else -1.0, self._stride(speed)
        ahead = side * (self.x - x)
        if self.transit.gait == FALL:
            return ahead <= stride + self._handling.physics.slack
        return side * speed >= 0.0 and ahead < (0.5 * stride if self._is_borne(x + side * stride) else stride)

    def _is_borne(self, x: float) -> bool:
        ledge, physique = self._ledge, self._handling.physics.physique
        if ledge.slope != 0.0:
            return (
                abs(ledge.nearest(x) - x) <= physique.half_width
                and self._handling.physics.floor_toward(self._ledge, x, 0.0) == x
            )
        return abs(ledge.nearest(x) - x) <= (0.0 if ledge.matter == RUNG else 0.9 * physique.lip)

    def _is_good(self, x: float, speed: float) -> bool:
        """Whether a flight from there lands, with room to spare if the plan had that."""
        if not self._is_borne(x):
            return False
        self._lay_out(self._handling.y)
        self._rehearsal.improve(self.steering, x, speed, self._aim, NEVER)
        return self._rehearsal.margin >= min(0.5 * self.margin, 0.5 * self._handling.physics.slack)

    def _is_too_late(self, x: float, speed: float) -> bool:
        """Whether it can no longer stop on this floor."""
        stop = x + self._handling.braking(speed, False, self._handling.frame)
        return (
            abs(stop - self._handling.physics.floor_toward(self._ledge, stop, 0.0))
            > self._handling.physics.physique.lip
        )

    def _will_miss(self, x: float, speed: float) -> bool:
        """At the last moment at which it can still stop: whether its strides will end at a bad place."""
        handling, dt, side = self._handling, self._handling.frame, 1.0 if self.speed > 0.0 else -1.0
        if self._is_too_late(x, speed) or not self._is_too_late(x + 2.0 * side * self._stride(speed), speed):
            return False
        for frame in range(1, _LONGEST):
            speed = handling.speed_after(
                speed, handling.move_toward(self.heading() - x, speed, False, dt), False, dt
            )
            x += handling.run_at(speed) * dt
            if frame % handling.period == 0 and self._is_last(x, speed):
                return not self._is_good(x, speed)
        return False

    def _is_end(self, best: float, x: float) -> bool:
        return best >= self._right if x > best else best <= self._left

    def _plan_fall(self) -> None:
        handling, ledge = self._handling, self._ledge
        side = fall_side(ledge, self.transit, self._stage)
        brink = ledge.right_brink if side > 0.0 else ledge.left_brink
        self._rehearsal.lay_out(handling, self._stage, self._target, ledge.y_at(brink), 0.0, 1)
        speed = side * handling.top_speed(side)
        for _ in range(1 if handling.is_instant() else 2 * _SPEEDS):
            self._consider(brink, speed, 0.0)
            speed *= 0.55

    def _lay_out(self, y: float) -> None:
        handling = self._handling
        speed = -handling.spring * handling.physics.physique.jump_speed if self.transit.gait == JUMP else 0.0
        self._rehearsal.lay_out(handling, self._stage, self._target, y, speed, 0)

    def _consider(self, x: float, speed: float, detour: float) -> None:
        """Takes that takeoff if it is the best so far, or one as fast as there is room to run up to."""
        handling, rehearsal, dt = self._handling, self._rehearsal, self._rehearsal.frame
        if speed == 0.0:
            x = handling.physics.floor_toward(self._ledge, x, handling.brink_room() * handling.is_instant())
        start, top = x, max(handling.physics.body.speed, 1e-9)
        if speed != 0.0:
            side = 1.0 if speed > 0.0 else -1.0
            gained = self._speed_at(x, side, handling.x, handling.speed)
            start = self._handling.physics.floor_toward(
                self._ledge, x - side * self._runway(speed), handling.physics.slack
            )
            if gained < 0.97 * abs(speed):
                from_start = self._speed_at(x, side, start, 0.0)
                detour += abs(start - handling.x) + abs(x - start) if from_start > gained else 0.0
                speed = side * min(max(from_start, gained), abs(speed))
        if speed == 0.0 and self.transit.gait == FALL:
            speed = fall_side(self._ledge, self.transit, self._stage) * 0.1 * top
        seconds = (detour + handling.braking(top, False, dt) * (1.0 - abs(speed) / top)) / top
        if _RISK_A_SECOND * seconds >= self._cost:
            return
        # A body that runs takes off within a frame's stride of the place.
        stride = handling.run_at(speed) * handling.frame
        at = x + 0.5 * stride if self.transit.gait == FALL else x - 0.25 * handling.period * stride
        steering = Steering()
        rehearsal.improve(steering, at, speed, self._aim, self._cost - _RISK_A_SECOND * seconds)
        if rehearsal.risk < self._cost - _RISK_A_SECOND * seconds:
            self._risk, self.margin, self.steering = rehearsal.risk, rehearsal.margin, steering
            self._cost = (0.0 if rehearsal.is_safe() else rehearsal.risk) + _RISK_A_SECOND * seconds
            self.x, self.speed, self._start = x, speed, start

    def _runway(self, speed: float) -> float:
        """How far it runs from rest until it all but has that velocity."""
        handling, dt, side = self._handling, self._rehearsal.frame, 1.0 if speed > 0.0 else -1.0
        run = now = 0.0
        for _ in range(_LONGEST):
            now = handling.speed_after(now, side, False, dt)
            run += handling.run_at(now) * dt
            if abs(now) >= 0.98 * abs(speed):
                break
        # After a miss it starts from a little farther back, so that its strides end elsewhere.
        return abs(run) + abs(speed) * dt * handling.period * (1.0 + 0.4 * self.misses)

    def _speed_at(self, place: float, side: float, x: float, speed: float) -> float:
        """How fast it is at a place if it presses toward one side from now on. That is 0 if it is past the place."""
        handling, dt = self._handling, self._rehearsal.frame
        if side * (x - place) > 0.0:
            return 0.0
        for _ in range(_LONGEST):
            after = handling.speed_after(speed, side, False, dt)
            x += handling.run_at(after) * dt
            if side * (x - place) > 0.0 or after == speed:
                return side * after if self.transit.gait == FALL else max(side * speed, 0.0)
            speed = after
        return max(side * speed, 0.0)


def fall_side(ledge: Ledge, transit: Transit, stage: Stage) -> float:
    """The end of a ledge that a fall goes over: -1 for the left, and 1 for the right."""
    is_right = ledge.right_brink < NEVER and transit.start_left >= ledge.right
    return 1.0 if is_right and (ledge.left < ledge.right or stage.aim_left >= ledge.right) else -1.0
