"""Handling: how a body answers its buttons when it is moved frame by frame, learnt by watching it."""

from __future__ import annotations

from typing import Any

from ..._core.buffers import Floats, floats
from ...ledges.kinds import Matter
from .physics import Pad, Physics
from .states import Footing
from .strides import Strides

SOLID = Matter.SOLID
GROUND, LADDER, AIR = Footing.GROUND, Footing.LADDER, Footing.AIR
NEVER = float("inf")

#: How many frames' buttons are kept. A game may obey them up to one less than that many frames late.
_PADS = 4
#: A speed is in one of so many bands. Each has a rate for a button against the motion, one with it, and none.
_BANDS = 4
#: Where each table starts in `_numbers`. There are rates on the ground and in the air: as it has seen them, with the
#: unseen ones lowered, and how far each is from one that it has seen. There is a count of errors for each delay.
_RATES, _LOW_RATES, _SEEN, _ERRORS, _COUNT = 0, 24, 48, 72, 76
#: Until it has seen them, it counts on this share of a rate in the air, or with no button down.
_UNSEEN = 0.6
#: The share by which a mean moves toward each new value.
_WEIGHT = 0.1
#: How far a stick is tilted to see whether the game takes it as a key.
_TILT = 0.7
#: Frames are steady if none is longer than this many usual ones.
_STEADY = 1.1
#: It counts on this share of the brakes that it has seen.
_BRAKES = 0.85
#: In frames: the longest that a standing body is off the ground in its game's eyes, and how long it is watched at most
#: before its first flight.
_LONGEST_FLICKER, _FIRST_LOOK = 16, 12


class Handling:
    """Until it has seen otherwise, it takes a body to move at once, and exactly by its numbers.

    A *rate* is how quickly the speed changes.
    """

    def __init__(self, physics: Physics) -> None:
        self.physics, self._body = physics, physics.body
        #: The usual length of a frame, and the longest of late.
        self.frame = self.longest = 0.0
        #: The frames before buttons are obeyed, and the buttons that were obeyed in the latest.
        self.delay = 0
        self._pads: list[Any] = [Pad() for _ in range(_PADS)]
        self.obeyed: Pad = self._pads[0]
        #: Where the body will be, and how fast it will run, once the buttons that it has been given are obeyed.
        self.x, self.y, self.speed = self._body.x, self._body.y, 0.0
        #: The share of `jump_speed` with which it leaves the ground.
        self.spring = 1.0
        #: A standing body that gains speed downward until it has moved a pixel can jump only once in so many frames.
        self.period = 1
        #: For how many frames it has kept its height, up to a few.
        self.level_frames = 0
        #: Whether a flight has failed that needed the game to move it sideways before it moves it up or down.
        self.falls_first = False
        #: Counts the changes that are worth planning again for.
        self.version = 0
        self._numbers: Floats = floats(_COUNT)
        self._rates = _LOW_RATES
        self._forget_rates()
        self._top_left = self._top_right = 1.0
        self._left, self._right, self._up, self._down = Strides(), Strides(), Strides(), Strides()
        #: The share of a frame's step that is made at the speed from before it.
        self.lag = 0.0
        self._is_analog = True
        self._skips_frames = self._has_tilted = self.has_answered = self._is_counting = False
        self._frames = self._firm_frames = self._since_firm = 0
        self._x, self._y, self._velocity_x, self._velocity_y = self.x, self.y, 0.0, 0.0
        self._footing = physics.footing
        self._dt = self._unspent = self._dt_evidence = 0.0

    def is_known(self) -> bool:
        """Whether it has seen enough to judge a flight by."""
        has_run = self.has_answered and (self._has_tilted or not self.is_instant())
        return (has_run and self._firm_frames >= 2) or self._frames > _FIRST_LOOK

    def summary(self) -> dict[str, Any]:
        """The gist of what it has learnt, as plain data: enough to go on with in the middle of a run-up or a flight."""
        rates = [self._numbers[_RATES + _BANDS], self._numbers[_LOW_RATES + 3 * _BANDS]]
        return {"delay": self.delay, "period": self.period, "rates": None if NEVER in rates else rates}

    def resume(self, delay: int, period: int, on_ground: float, in_air: float) -> None:
        """Takes a `summary` as known."""
        self.delay, self.period = min(max(delay, 0), _PADS - 1), min(max(period, 1), _LONGEST_FLICKER)
        for age in range(_PADS):
            self._numbers[_ERRORS + age] = _PADS * (age != self.delay)
        self._note_rate(_BANDS, on_ground)
        self._note_rate(3 * _BANDS, in_air)
        self.has_answered, self._firm_frames = True, _FIRST_LOOK

    def trial(self, room: float) -> float:
        """How far to tilt the stick until it `is_known`, with that much floor ahead. With little, it only taps."""
        self._frames += 1
        step = self._body.speed * self.longest
        if room < _PADS * step and not self.has_answered:
            for age in range(_PADS - 1):
                room = 0.0 if self._pads[age].move != 0.0 else room
        return 0.0 if room < step else _TILT if self.has_answered and self.is_instant() else 1.0

    def least_step(self) -> float:
        """The shortest step that it can be sure to make."""
        if (self._is_analog and self._has_tilted) or not self.is_instant():
            return 0.0
        return max(-self.run_at(-self.top_speed(-1.0)), self.run_at(self.top_speed(1.0))) * self.longest

    def be_bold(self) -> None:
        """From now on it expects the best of what it has not seen, and not the worst."""
        self.version += self._rates != _RATES
        self._rates = _RATES

    def is_instant(self) -> bool:
        return self._numbers[_RATES + _BANDS] == NEVER

    def brink_room(self) -> float:
        """How far from the end of a floor it must aim to stop, so as not to overshoot that."""
        if not self.is_instant():
            return 2.0 * self.physics.slack
        return max(0.5 * self.least_step(), 1.0 if self._left.is_whole or self._right.is_whole else 0.0)

    def can_jump(self) -> bool:
        """Whether the game will count it as standing when a button that is pressed now is obeyed."""
        if self._footing != GROUND or self._since_firm > _LONGEST_FLICKER:
            return True
        return (
            self._since_firm == 0 if self.delay == 0 else (self._since_firm + self.delay) % self.period == 0
        )

    def top_speed(self, side: float) -> float:
        return self._body.speed * (self._top_right if side > 0.0 else self._top_left)

    def speed_after(self, speed: float, move: float, is_in_air: bool, dt: float) -> float:
        change = self._numbers[self._rates + self._rate_of(speed, move, is_in_air)] * dt
        return speed + min(max(move * self.top_speed(move) - speed, -change), change)

    def run_at(self, speed: float) -> float:
        """How fast it really moves at a velocity."""
        return self._real(self._right, speed) if speed >= 0.0 else -self._real(self._left, -speed)

    def fall_at(self, speed: float) -> float:
        return self._real(self._down, speed) if speed >= 0.0 else -self._real(self._up, -speed)

    def braking(self, speed: float, is_in_air: bool, dt: float) -> float:
        """How far it goes on from a velocity if it does all that it can to stop."""
        half = 0.5 * speed
        rate = max(
            self._numbers[self._rates + self._rate_of(half, -speed, is_in_air)],
            self._numbers[self._rates + self._rate_of(half, 0.0, is_in_air)],
        )
        return (half + 0.5 * (self.run_at(speed) - speed)) * max(abs(speed) / (_BRAKES * rate) - dt, 0.0)

    def coasting(self, speed: float) -> float:
        """The same on the ground, with no button down."""
        rate = self._numbers[self._rates + self._rate_of(0.5 * speed, 0.0, False)]
        return 0.5 * speed * max(abs(speed) / rate - self.frame, 0.0)

    def move_toward(self, run: float, speed: float, is_in_air: bool, dt: float) -> float:
        """The `move` that best brings it to rest that far away."""
        side = 1.0 if run > 0.0 else -1.0
        if self._is_analog and self.is_instant():
            wanted = abs(run) / dt - (self._right.drift if run > 0.0 else self._left.drift)
            is_whole = self._left.is_whole or self._right.is_whole
            is_there = abs(run) <= (0.6 if is_whole else 0.25 * self.physics.slack)
            return 0.0 if is_there else side * min(max(wanted, 0.0) / max(self.top_speed(side), 1e-9), 1.0)
        onward = side * self._miss(run, speed, side, is_in_air, dt)
        if onward <= 0.0 and abs(run) > 0.25 * self.physics.slack:
            return side
        idle = abs(self._miss(run, speed, 0.0, is_in_air, dt))
        back = abs(self._miss(run, speed, -side, is_in_air, dt))
        return (
            0.0
            if idle <= min(abs(onward), back) + 0.1 * self.physics.slack
            else side
            if onward < back
            else -side
        )

    def hear(self, pad: Pad) -> None:
        """Takes the buttons that were pressed for the frame which has just passed."""
        kept = self._pads.pop()
        kept.move, kept.climb, kept.jump, kept.drop = pad.move, pad.climb, pad.jump, pad.drop
        self._pads.insert(0, kept)
        self.obeyed = self._pads[self.delay]

    def watch(self, dt: float, is_unbroken: bool) -> None:
        """Learns from where the body is now, if nothing but its buttons has moved it since the last time."""
        body, footing = self._body, self.physics.footing
        moved, fell = body.x - self._x, body.y - self._y
        if is_unbroken and self._dt > 0.0:
            # Some games move by this frame's time, and some by that of the last.
            if footing == AIR or moved != 0.0:
                gone, speed = abs(moved) + abs(fell), abs(body.velocity_x) + abs(body.velocity_y)
                self._dt_evidence += abs(gone - speed * self._dt) - abs(gone - speed * dt)
            spent = self._unspent + (dt if self._dt_evidence > 0.0 else self._dt)
            is_same = body.velocity_x == self._velocity_x and body.velocity_y == self._velocity_y
            is_idle = is_same and moved == 0.0 and fell == 0.0 and (footing == AIR or body.velocity_x != 0.0)
            # Physics with a step of its own does not move in every frame.
            self._unspent = spent if is_idle and spent < _PADS * dt else 0.0
            if is_idle and not self._skips_frames:
                is_running = abs(body.velocity_x) > 0.9 * body.speed and not self._is_walled()
                self._skips_frames = body.velocity_y != 0.0 if footing == AIR else is_running
            if not is_idle:
                self._watch_running(moved, spent)
                self._watch_falling(fell, spent)
        self.frame = (
            dt if self.frame == 0.0 else self.frame + _WEIGHT * (min(dt, 3.0 * self.frame) - self.frame)
        )
        self.longest = max(
            min(dt, 3.0 * self.frame), self.longest + 0.3 * _WEIGHT * (self.frame - self.longest)
        )
        self._x, self._y, self._velocity_x, self._velocity_y = (
            body.x,
            body.y,
            body.velocity_x,
            body.velocity_y,
        )
        self._footing, self._dt = footing, dt
        self.level_frames = min(self.level_frames + 1, _FIRST_LOOK) if fell == 0.0 else 0
        self._foresee()

    def _foresee(self) -> None:
        body, physique, dt = self._body, self.physics.physique, self.frame
        self.x, self.y, self.speed, falling = body.x, body.y, body.velocity_x, body.velocity_y
        self.x += self.lag * self.run_at(self.speed) * dt
        for age in range(self.delay - 1, -1, -1):
            pad = self._pads[age]
            self.speed = self.speed_after(self.speed, pad.move, self._footing == AIR, dt)
            x = self.x + self.run_at(self.speed) * dt
            self.x = self.physics.reach(self.x, self.y, x, SOLID) if self._footing == AIR else x
            self.speed = self.speed if self.x == x else 0.0
            falling = (
                falling + physique.gravity * dt if self._footing == AIR else pad.climb * physique.climb_speed
            )
            self.y += self.fall_at(falling) * dt

    def _watch_running(self, moved: float, dt: float) -> None:
        body, before, now = self._body, self._velocity_x, self._body.velocity_x
        if self._footing == LADDER or body.speed <= 0.0 or self._is_walled():
            return
        gained, little = now - before, 0.1 * body.speed
        self._find_delay(gained)
        move = self.obeyed.move
        lack = move * self.top_speed(move) - before
        strides, is_whole = self._right if now > 0.0 else self._left, moved % 1.0 == 0.0
        if abs(gained) > (5.0 if is_whole else 0.5) * little:
            lag = min(max((now * dt - moved) / (gained * dt), 0.0), 1.0)
            self.lag = (
                (1.0 if lag > 0.7 else 0.0) if is_whole else self.lag + 3.0 * _WEIGHT * (lag - self.lag)
            )
        speed = abs(now - self.lag * gained)
        if (
            speed > (0.0 if is_whole else 3.0 * little)
            and now * before >= 0.0
            and now != 0.0
            and abs(abs(moved) - speed * dt) <= 1.0
        ):
            was = self.run_at(now)
            strides.note(speed, abs(moved), dt)
            self.version += abs(self.run_at(now) - was) > 0.5 * little
        if move != 0.0 and abs(move) < 1.0:
            if self.is_instant() and abs(move) < 0.9:
                self._is_analog = abs(gained - lack) < 0.7 * abs(move) * (1.0 - abs(move)) * body.speed
                self._has_tilted = True
        elif move * now > 4.0 * little and gained == 0.0 and self._footing == GROUND:
            share = abs(now) / body.speed
            self.version += abs(self.top_speed(move) - abs(now)) > 0.5 * little
            self._top_left, self._top_right = (
                (self._top_left, share) if move > 0.0 else (share, self._top_right)
            )
        elif abs(lack) > little and gained * lack > 0.0:
            self.has_answered = True
            index, rate = self._rate_of(before, move, self._footing == AIR), abs(gained) / dt
            if abs(gained) < abs(lack) - 0.3 * little:
                self._note_rate(index, rate)
            elif abs(gained) > 6.0 * little:
                self._note_rate(index, NEVER)
            elif rate > self._numbers[_RATES + index]:
                self._note_rate(index, rate)

    def _watch_falling(self, fell: float, dt: float) -> None:
        physics, before, now = self.physics, self._velocity_y, self._body.velocity_y
        pull, jump_speed = physics.physique.gravity * dt, physics.physique.jump_speed
        if physics.footing == GROUND:
            is_firm = now <= 0.0 or now < before or (now == before and self._since_firm == 0)
            is_level = physics.ledge is not None and physics.ledge.slope == 0.0
            if self._footing != GROUND:  # it may be level with the ground before its game has found that
                self._is_counting, self._since_firm = False, max(self.period - 2, 0)
            if is_firm and self._is_counting and self._skips_frames <= self._since_firm <= _LONGEST_FLICKER:
                self.period = self._since_firm + 1
            self._is_counting = is_level and (is_firm or self._is_counting)
            self._firm_frames = min(self._firm_frames + is_firm, _FIRST_LOOK)
            self._since_firm = 0 if is_firm else min(self._since_firm + 1, _LONGEST_FLICKER + 1)
        elif physics.footing == AIR and self._footing == AIR:
            if 0.5 * pull < now - before < 1.5 * pull and abs(fell - now * dt) <= 1.0 + pull * dt:
                strides = self._down if now > 0.0 else self._up
                strides.note(abs(now), fell if now > 0.0 else -fell, dt)
        elif physics.footing == AIR and self.obeyed.jump and now < -0.3 * jump_speed:
            self.spring = (pull - now) / jump_speed

    def _is_walled(self) -> bool:
        """Whether a wall may have stopped it."""
        body, space, slack = self._body, self.physics.space, self.physics.slack
        least = most = self._velocity_x
        for pad in self._pads:
            least, most = min(least, pad.move), max(most, pad.move)
        return (least < 0.0 and space.overlaps(body.x - 0.5 * slack, self._y - slack, SOLID)) or (
            most > 0.0 and space.overlaps(body.x + 0.5 * slack, self._y - slack, SOLID)
        )

    def _find_delay(self, gained: float) -> None:
        """It is the age of the buttons that have least often been at odds with the change of speed."""
        little, best = 0.1 * self._body.speed, 0
        for age in range(_PADS):
            pad = self._pads[age]
            lack = pad.move * self.top_speed(pad.move) - self._velocity_x
            if abs(lack) > 3.0 * little:
                self._numbers[_ERRORS + age] += gained * lack <= 0.0
            elif lack == 0.0:
                self._numbers[_ERRORS + age] += gained != 0.0
            best = age if self._numbers[_ERRORS + age] < self._numbers[_ERRORS + best] else best
        if best != self.delay:
            self.delay, self.obeyed = best, self._pads[best]
            self._forget_rates()

    def _forget_rates(self) -> None:
        for index in range(_ERRORS):
            self._numbers[index] = NEVER

    def _note_rate(self, index: int, rate: float) -> None:
        """A rate that has not been seen is taken to be as the most alike that has. `_SEEN` holds how unlike that is."""
        each = 3 * _BANDS
        old = self._numbers[_RATES + index]
        if self._numbers[_SEEN + index] == 0.0 and rate < NEVER and old < NEVER:
            rate = 0.5 * (rate + old)
        self.version += not 0.8 * rate <= old <= 1.25 * rate
        kind = index % each
        for other in range(2 * each):
            is_elsewhere, is_coasting = other // each != index // each, other % each >= 2 * _BANDS
            is_unlike = is_coasting != (kind >= 2 * _BANDS)
            unlike = abs(other % each - kind) + each * is_elsewhere + 2 * each * is_unlike
            if unlike <= self._numbers[_SEEN + other]:
                share = _UNSEEN if (is_elsewhere and other >= each) or (is_unlike and is_coasting) else 1.0
                if not is_coasting and other % each > kind:  # drag leaves less to gain at a higher speed
                    share *= (2.0 * _BANDS - 0.5 - other % each) / (2.0 * _BANDS - 0.5 - kind)
                self._numbers[_RATES + other], self._numbers[_SEEN + other] = rate, unlike
                self._numbers[_LOW_RATES + other] = share * rate

    def _rate_of(self, speed: float, move: float, is_in_air: bool) -> int:
        """From a button against the top speed, through one with it, to none."""
        band = int(min(_BANDS * abs(speed) / max(self._body.speed, 1e-9), _BANDS - 1.0))
        index = (
            2 * _BANDS + band if move == 0.0 else _BANDS - 1 - band if move * speed < 0.0 else _BANDS + band
        )
        return index + 3 * _BANDS * is_in_air

    def _real(self, strides: Strides, speed: float) -> float:
        if speed == 0.0:
            return 0.0
        if strides.samples == 0.0 and self._rates == _LOW_RATES and strides is not self._down:
            # A body that keeps to whole pixels may lose most of one in each frame of a way that it has yet to go.
            return max(speed - 0.7 * (self._left.is_whole or self._right.is_whole) / self.frame, 0.0)
        is_steady = self.longest < _STEADY * self.frame and not self._skips_frames
        return strides.speed_at(speed, self.frame if is_steady else 0.0)

    def _miss(self, run: float, speed: float, move: float, is_in_air: bool, dt: float) -> float:
        """How far past a place it comes to rest, if it brakes after one frame of a button."""
        speed = self.speed_after(speed, move, is_in_air, dt)
        return self.run_at(speed) * dt + self.braking(speed, is_in_air, dt) - run
