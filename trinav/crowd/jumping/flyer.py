"""Flyer: the half of the controller that steers a body through the air, along a course."""

from __future__ import annotations

import math

from ...ledges.course import Stage, course_of
from ...ledges.field import Field, Label
from ...ledges.kinds import Button, Gait, Matter
from ...ledges.parts import Ledge, Transit
from .physics import Pad, Physics
from .states import Footing

SOLID, RUNG = Matter.SOLID, Matter.RUNG
JUMP, FALL, DROP = Gait.JUMP, Gait.FALL, Gait.DROP
PRESS, RELEASE = Button.PRESS, Button.RELEASE
LADDER, AIR = Footing.LADDER, Footing.AIR
NEVER = float("inf")

#: How many labels ahead a body may find itself.
_LOOK_AHEAD = 12
#: In seconds: the longest step of a flight that has no course; how often such a flight looks for one; and how long a
#: game may take to get a body off the ground.
_FREE_STEP, _RECOVERY, _LAUNCH = 1.0 / 120.0, 0.1, 0.6
#: How far ahead in a flight a game's body is steered, in seconds.
_FORESIGHT = 0.25
#: A body that is in the air for this many seconds and has not jumped as it should has missed its moment.
_MISSED_PRESS = 0.12


class Flyer:
    """`label` is what is to be done next on the ground. In a flight, it is that of the ledge that it is bound for."""

    def __init__(self, physics: Physics) -> None:
        self.physics, self.body, self.physique = physics, physics.body, physics.physique
        self.pad = Pad()
        self.label: Label | None = None
        #: The flight that it is on, the ledge at its end, and the place there that it aims for.
        self.stage: Stage | None = None
        self.transit: Transit | None = None
        self.target: Ledge | None = None
        self.aim_x = self.aim_y = NEVER
        #: A transit that has just failed, for its pilot to take.
        self.failed: Transit | None = None
        #: Whether that was a jump which the body never began.
        self.was_refused = False
        #: The latest that it has set out on, unless something else has moved it since.
        self.attempt: Transit | None = None
        #: The length of a frame of the game's physics, or 0 under its own.
        self.frame = 0.0
        #: How quickly the game's body changes its speed, as far as that has been seen.
        self.acceleration = NEVER
        self._must_press = self._is_launching = self._has_left = self._is_cut = False
        self._launched_at = self._launch_y = self._launch_by = self._recovers_at = 0.0
        self._drop_to = NEVER
        self._boost = 1.0

    def release(self) -> None:
        pad = self.pad
        pad.move = pad.climb = 0.0
        pad.jump = pad.drop = False

    def learn(self, moved: float, fell: float, gained: float, dt: float) -> None:
        """Hears how far the game's body went sideways and down in a frame, and how much speed it gained."""
        body, pad = self.body, self.pad
        lack = pad.move * body.speed - body.velocity_x
        if abs(lack) > 0.1 * body.speed and gained * lack > 0.0 and body.velocity_x != 0.0:
            seen = abs(gained) / dt
            self.acceleration = seen if self.acceleration == NEVER else 0.5 * (self.acceleration + seen)
        elif abs(gained) > 0.9 * body.speed and abs(lack) < 0.02 * body.speed:
            self.acceleration = NEVER
        # A body that keeps to whole pixels does not take small steps.
        is_denied = (pad.move != 0.0 and moved == 0.0) or (pad.climb != 0.0 and fell == 0.0)
        self._boost = min(1.5 * self._boost, 64.0) if is_denied else 1.0

    def tolerance(self) -> float:
        """How near to a place is at it."""
        if self.frame == 0.0:
            return self.physique.epsilon
        return max(self.physics.slack, 0.55 * self.body.speed * self.frame)

    def fly(self, dt: float) -> float:
        """Steers along the course. Gives how long the buttons may stay so."""
        body, pad, physics, physique = self.body, self.pad, self.physics, self.physique
        was_held = physics.is_jump_held if self.frame == 0.0 else pad.jump
        self.release()
        stage = self._present_stage()
        if self._must_press:
            pad.jump, self._must_press = not was_held, was_held
            self._launched_at = body.age
            if self.frame == 0.0:
                return 0.0
        elif self._is_launching and self.frame > 0.0 and body.age - self._launched_at > 1.5 * self.frame:
            self._must_press = True  # the game has missed the press
        else:
            pad.jump = self._is_launching or (body.velocity_y < 0.0 and not self._is_cut)
        pad.drop = body.y < self._drop_to < NEVER or (
            body.y < stage.through < self.aim_y and not stage.is_rising
        )
        x = min(max(self.aim_x, stage.aim_left), stage.aim_right)
        if physics.footing != AIR and self.transit is not None and self.transit.gait != JUMP:
            if self.transit.gait == FALL:
                return self._walk_off(stage, x, dt)
            pad.climb = 1.0 if physics.footing == LADDER else 0.0
        is_catching = self.target is not None and self.target.matter == RUNG
        if is_catching and stage.next is not None:  # a fast fall passes several rungs in a frame
            is_last_arc = not stage.is_rising and self.physique.air_jumps == 0 and self.frame > 0.0
            is_catching = is_last_arc and 0.0 <= self.aim_y - body.y <= body.velocity_y * self.frame
        if is_catching and self._has_left and physics.rung() is not None:
            pad.jump = pad.drop = False
            pad.climb = -1.0 if body.velocity_y < 0.0 or body.y > stage.y else 1.0
            if self.frame == 0.0:
                return 0.0
        if self.frame == 0.0:
            dt = min(dt, self._time_to(stage), _FREE_STEP if pad.drop else NEVER)
        elif physics.footing == AIR:
            x = self._look_ahead(stage, x)
            if self.acceleration < NEVER and x != self.aim_x:
                # It need not stop at an aim that it only has to get past.
                braking = body.velocity_x * abs(body.velocity_x) / (2.0 * self.acceleration)
                x = min(max(x + braking, min(stage.aim_left, x)), max(stage.aim_right, x))
        self.run(x, physique.speed, dt)
        if self.frame == 0.0:
            pad.move = min(max((x - body.x) / dt, -physique.speed), physique.speed) / max(body.speed, 1e-9)
        return dt

    def is_flying(self) -> bool:
        """Ends a flight once the body has landed or is lost, and says whether it goes on."""
        body, physics, stage = self.body, self.physics, self.stage
        if stage is None:
            return False
        if physics.footing == AIR:
            self._has_left = True
            if self._is_launching and body.age > self._launch_by:
                self.end_flight(True)
                return False
            self._launch_by = min(self._launch_by, body.age + _MISSED_PRESS) if self._is_launching else NEVER
            if stage.next is not None or body.y <= stage.y + self.physique.stair + self.physique.rung_gap:
                return True
            if body.velocity_y < 0.0:
                return True
        elif physics.ledge is self.target and body.y >= self._launch_y:
            self._has_left = True
        elif not self._has_left and body.age < self._recovers_at:
            return True
        attempt, has_failed = self.attempt, physics.footing == AIR or not self._has_left or self._has_missed()
        self.end_flight(has_failed)
        self.attempt = None if has_failed else attempt
        return False

    def end_flight(self, has_failed: bool) -> None:
        self.was_refused = (
            has_failed and self._is_launching and self.physics.air_jumps == self.physique.air_jumps
        )
        self.failed, self.attempt = self.transit if has_failed else None, None
        self.stage = self.transit = self.target = None
        self._must_press = self._is_launching = False
        self._recovers_at = 0.0

    def recover(self, field: Field | None, dt: float) -> float:
        """In the air with no course: takes the best landing that there still is. Gives the time as `fly` does."""
        body, physics = self.body, self.physics
        self.release()
        if body.age < self._recovers_at:
            return dt if self.frame > 0.0 else min(dt, _FREE_STEP)
        self._recovers_at = body.age + _RECOVERY
        best, least = None, NEVER
        for transit in physics.graph.flights_from(body.x, body.y, body.velocity_y, physics.air_jumps):
            rank = self._rank(transit, field)
            if rank < least:
                best, least = transit, rank
        if best is None:
            return dt if self.frame > 0.0 else min(dt, _FREE_STEP)
        ledge = physics.graph.ledges[best.target]
        self.take_off(best, course_of(best.detail, self.physique), ledge, body.x)
        self.transit, self._has_left = None, True
        label = self._label_on(ledge, field)
        if label is not None:
            self.label, self.aim_x = label, label.takeoff(body.x)
        return self.fly(dt)

    def landing(self) -> float:
        """The x at which the flight will end, about."""
        stage = self.stage
        while stage is not None and stage.next is not None:
            stage = stage.next
        return self.body.x if stage is None else min(max(self.aim_x, stage.aim_left), stage.aim_right)

    def _look_ahead(self, stage: Stage, x: float) -> float:
        """Makes for the next aim already, if the body cannot get to the present walls before they end."""
        body, later = self.body, stage.next
        seconds, left, right = self._time_to(stage) + self.frame, stage.left, stage.right
        while later is not None and seconds < _FORESIGHT and not self._is_launching:
            aim = min(max(self.aim_x, later.aim_left), later.aim_right)
            if abs(aim - x) > self.physics.slack:
                side = 1.0 if aim > x else -1.0
                wall = right if side > 0.0 else left
                if side * (aim - wall) > 0.0 and self._is_solid(wall + side * self.physique.lip, stage):
                    return aim  # pressed against it, the body gets in as soon as there is an opening
                travel = min(side * body.velocity_x + 0.5 * self.acceleration * seconds, body.speed) * seconds
                return aim if left <= body.x + side * travel <= right and side * (x - body.x) > -travel else x
            seconds += later.seconds - later.begins
            left, right, later = max(left, later.left), min(right, later.right), later.next
        return x

    def _is_solid(self, x: float, stage: Stage) -> bool:
        """Whether a wall is there, from the body's height to the end of the stage."""
        space, lip = self.physics.space, self.physique.lip
        end = stage.y + (lip if stage.is_rising else -lip)
        return space.overlaps(x, self.body.y, SOLID) and space.overlaps(x, end, SOLID)

    def _rank(self, transit: Transit, field: Field | None) -> float:
        """Best is a ledge from which it knows the way, then the one that it was bound for, then straight down."""
        ledge: Ledge = self.physics.graph.ledges[transit.target]
        speed = self.physique.speed
        x = min(max(self.body.x, transit.end_left), transit.end_right)
        label = self._label_on(ledge, field)
        rank = transit.seconds + (1.0 if transit.is_tight else 0.0)
        if label is not None:
            return rank + label.time_from(x, speed)
        if abs(ledge.y - self.aim_y) <= self.physique.stair and ledge.left <= self.aim_x <= ledge.right:
            return 1e6 + rank
        return 2e6 + rank + (10.0 if ledge.matter == RUNG else 0.0) + 10.0 * abs(x - self.body.x) / speed

    def _label_on(self, ledge: Ledge, field: Field | None) -> Label | None:
        label = self.label
        for _ in range(_LOOK_AHEAD):
            if label is None or label.ledge is ledge:
                break
            label = label.onward
        if label is not None and label.ledge is ledge:
            return label
        return None if field is None else field.best(ledge, self.body.x)

    def _has_missed(self) -> bool:
        target, body, physique = self.target, self.body, self.physique
        if target is None:
            return False
        aside = abs(target.nearest(body.x) - body.x)
        if target.slope == 0.0 and target.matter != RUNG and abs(target.y - body.y) <= self.physics.slack:
            return aside > 4.0 * physique.half_width
        return aside > 2.0 * physique.half_width or abs(target.y - body.y) > 2.0 * physique.rung_gap

    def take_off(self, transit: Transit, stage: Stage, target: Ledge, x: float) -> None:
        body = self.body
        self.stage, self.transit, self.target = stage, transit, target
        self.aim_x, self.aim_y = x, target.y
        self._must_press = self._is_launching = transit.gait == JUMP
        self._has_left = self._is_cut = False
        self._launch_y, self._launch_by = body.y, NEVER
        self._launched_at, self._drop_to = body.age, NEVER
        self._recovers_at = body.age + _LAUNCH + 4.0 * self.physique.half_width / self.physique.speed
        if transit.gait == DROP:
            depth = 2.0 * self.physique.half_height
            self._drop_to = body.y + (min(0.5 * (target.y - body.y), depth) if target.y > body.y else depth)

    def _present_stage(self) -> Stage:
        """Passes the stages that are over, and notes what their ends ask of the jump button."""
        body, stage = self.body, self.stage
        assert stage is not None
        if self._is_launching and not self._must_press and self.physics.footing == AIR:
            # A low ceiling may have stopped it already.
            has_risen = body.y < self._launch_y - 0.1 * self.physics.slack
            self._is_launching = not has_risen and body.velocity_y > -0.6 * self.physique.jump_speed
        epsilon = 4.0 * self.physique.epsilon
        while stage.next is not None and not self._is_launching and self.physics.footing == AIR:
            # A button takes effect in the next frame, and so does catching a ladder.
            is_early = stage.button == PRESS or stage.next.next is None
            y = body.y + (0.5 * self.frame * body.velocity_y if is_early else 0.0)
            if stage.is_rising:
                # At the peak, the height says too little.
                is_over = body.velocity_y >= -epsilon or (y <= stage.y + epsilon and stage.y > stage.peak_y)
            else:
                is_over = body.velocity_y >= -epsilon and (y >= stage.y - epsilon or stage.y <= stage.peak_y)
            if not is_over:
                break
            if stage.button == PRESS:
                self._must_press = self._is_launching = True
                self._is_cut, self._drop_to, self._launch_y = False, NEVER, -NEVER
                self.physics.air_jumps -= self.frame > 0.0
            elif stage.button == RELEASE:
                self._is_cut = True
            stage = stage.next
            if self._is_cut and self.frame == 0.0 and self.physics.is_jump_held:
                break  # the button is let go first, which changes the arc
        self.stage = stage
        return stage

    def _time_to(self, stage: Stage) -> float:
        """Until the end of a stage, on the arc that the body is really on."""
        body, physique = self.body, self.physique
        speed = min(body.velocity_y, physique.max_fall_speed)
        if self.physics.footing != AIR or (self._is_cut and self.physics.is_jump_held and self.frame == 0.0):
            return 1e-9
        depth = stage.y - body.y + speed * speed / (2.0 * physique.gravity)
        if speed < 0.0:
            seconds = -speed / physique.gravity - (physique.rise_time(depth) if stage.is_rising else 0.0)
        else:
            seconds = physique.fall_time(depth) - speed / physique.gravity
        return max(seconds, 1e-9) if seconds > 0.0 or stage.next is not None else _FREE_STEP

    def _walk_off(self, stage: Stage, x: float, dt: float) -> float:
        """The first stage of a fall is left as soon as the body is past the brink."""
        body, transit = self.body, self.transit
        assert transit is not None
        source = self.physics.graph.ledges[transit.source]
        if source is None:
            self._recovers_at = 0.0
            return dt
        is_right = source.right_brink < NEVER and transit.start_left >= source.right
        is_right = is_right and (source.left < source.right or stage.aim_left >= source.right)
        brink, side = (source.right_brink, 1.0) if is_right else (source.left_brink, -1.0)
        if self.frame > 0.0:
            self.run(side * max(side * x, side * brink + self.physics.slack), body.speed, dt)
            return dt
        self.pad.move = side
        if side * (body.x - brink) > 0.0:  # something else holds it up
            self.pad.drop = True
            return min(dt, _FREE_STEP)
        return min(
            dt, max(side * (brink - body.x) + 2.0 * self.physique.epsilon, 1e-9) / max(body.speed, 1e-9)
        )

    def run(self, x: float, most: float, dt: float) -> float:
        """Sets `move`, to get to an x at no more than a speed. Gives how long it may stay so."""
        body, pad = self.body, self.pad
        run, top = x - body.x, max(body.speed, 1e-9)
        side = 1.0 if run > 0.0 else -1.0
        if self.frame == 0.0:
            pad.move = side * most / top
            return min(dt, abs(run) / most) if most > 0.0 else dt
        wanted = min(most, self._boost * abs(run) / dt)
        if self.acceleration < NEVER:
            change = self.acceleration * dt
            wanted = min(
                wanted, math.sqrt(1.6 * self.acceleration * abs(run) + change * change) - 0.9 * change
            )
            if abs(side * wanted - body.velocity_x) > change:
                pad.move = 1.0 if side * wanted > body.velocity_x else -1.0
                return dt
        pad.move = side * wanted / top if abs(run) > 0.25 * self.physics.slack else 0.0
        return dt
