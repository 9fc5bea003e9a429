"""Flyer: the half of the controller that steers a body through the air, along a course."""

from __future__ import annotations

from ...ledges.course import Stage, course_of
from ...ledges.field import Field, Label
from ...ledges.kinds import Button, Gait, Matter
from ...ledges.parts import Ledge, Transit
from .failures import Failures
from .handling import Handling
from .physics import Pad, Physics
from .rehearsal import Rehearsal, Steering
from .run_up import fall_side
from .states import Footing, Skill

RUNG = Matter.RUNG
JUMP, FALL, DROP = Gait.JUMP, Gait.FALL, Gait.DROP
PRESS, RELEASE = Button.PRESS, Button.RELEASE
LADDER, AIR = Footing.LADDER, Footing.AIR
_NO_SKILL, _JUMP, _LEAP, _DROP = Skill.NONE, Skill.JUMP, Skill.LEAP, Skill.DROP
NEVER = float("inf")

#: How many labels ahead a body may find itself.
_LOOK_AHEAD = 12
#: In seconds: the longest step of a flight that has no course; how often such a flight looks for one; and how long a
#: game may take to get a body off the ground.
_FREE_STEP, _RECOVERY, _LAUNCH = 1.0 / 120.0, 0.1, 0.3
#: The jump button is held, or let go, for about this many seconds at least: a game's physics may skip frames.
_SHORTEST_PRESS = 0.02
#: A body that is in the air for this many seconds and has not jumped as it should has missed its moment.
_MISSED_PRESS = 0.12


class Flyer:
    """`label` is what is to be done next on the ground. In a flight, it is that of the ledge that it is bound for."""

    #: These are there once `frame` has been above 0.
    handling: Handling
    steering: Steering

    def __init__(self, physics: Physics, rehearsal: Rehearsal) -> None:
        self.rehearsal = rehearsal
        self.physics, self.body, self.physique = physics, physics.body, physics.physique
        self.pad = Pad()
        self.label: Label | None = None
        #: The flight that it is on, the ledge at its end, and the place there that it aims for.
        self.stage: Stage | None = None
        self.transit: Transit | None = None
        self.target: Ledge | None = None
        self.aim_x = self.aim_y = NEVER
        self.failures = Failures(physics.graph)
        #: Whether a move has just failed or been given up, so that its pilot must find another way.
        self.has_failed = False
        #: The latest that it has set out on, unless something else has moved it since.
        self.attempt: Transit | None = None
        #: The length of the coming frame, if the buttons are read once in each. Otherwise 0.
        self.frame = 0.0
        self._must_press = self._is_launching = self._has_left = self._is_cut = False
        self._launched_at = self._launch_x = self._launch_y = self._launch_by = self._recovers_at = 0.0
        self._drop_to = NEVER
        self._presses, self._presses_at = 0, 0.0
        #: Whether it passes a gate of this flight only at the last moment.
        self._is_gamble = False
        #: The skill with which it begins, and whether it has tried to catch a ladder.
        self._skill, self._has_grabbed = _NO_SKILL, False
        self._fall_speed = 0.0

    def release(self) -> None:
        pad = self.pad
        pad.move = pad.climb = 0.0
        pad.jump = pad.drop = False

    def tolerance(self) -> float:
        """How near to a place is at it."""
        if self.frame == 0.0:
            return self.physique.epsilon
        step = max(self.body.speed * self.handling.longest, self.handling.least_step())
        return max(self.physics.slack, 0.55 * step)

    def fly(self, dt: float) -> float:
        """Steers along the course. Gives how long the buttons may stay so."""
        body, pad, physics, physique = self.body, self.pad, self.physics, self.physique
        stage = self._present_stage()
        if self._press_jump() and self.frame == 0.0:
            return 0.0
        # A game's body may rise above a platform that the plan stays under.
        through = max(stage.through, stage.peak_y if self.frame > 0.0 else -NEVER)
        pad.drop = body.y < self._drop_to < NEVER or (
            body.y < through < self.aim_y - physics.slack * (self.frame > 0.0) and not stage.is_rising
        )
        if physics.footing != AIR and self.transit is not None and self.transit.gait != JUMP:
            if self.transit.gait == FALL:
                seconds = self._walk_off(stage, dt)
                if seconds >= 0.0:
                    return seconds
            else:
                pad.climb = 1.0 if physics.footing == LADDER else 0.0
        if self._is_catching(stage):
            pad.jump, pad.drop, self._has_grabbed = False, False, True
            pad.climb = -1.0 if body.velocity_y < 0.0 or body.y > stage.y else 1.0
            if self.frame == 0.0:
                return 0.0
        if self.frame > 0.0 and self._is_launching and self._presses > 0 and physics.footing != AIR:
            return self.run(self._launch_x, body.speed, dt)  # it must not run on without its jump
        if self.frame > 0.0:
            self._rehearse(stage)
            pad.move = self.rehearsal.first_move(self.steering, self.handling.x, self.handling.speed)
            self.steering.hold = max(self.steering.hold - dt, 0.0)
            return dt
        dt = min(dt, self._time_to(stage), _FREE_STEP if pad.drop else NEVER)
        run = min(max(self.aim_x, stage.aim_left), stage.aim_right) - body.x
        pad.move = min(max(run / dt, -physique.speed), physique.speed) / max(body.speed, 1e-9)
        return dt

    def _press_jump(self) -> bool:
        """Lets go of all but the jump button, and says whether that was due to go down."""
        body, pad, was_due = self.body, self.pad, self._must_press
        was_held = self.physics.is_jump_held if self.frame == 0.0 else pad.jump
        self.release()
        if self._must_press:
            is_ready = self.frame == 0.0 or (self.handling.can_jump() and body.age >= self._presses_at)
            pad.jump = is_ready and not was_held
            self._must_press, self._launched_at = not pad.jump, body.age
        elif self.frame == 0.0:
            pad.jump = self._is_launching or (body.velocity_y < 0.0 and not self._is_cut)
        elif self._is_launching:
            # If the game has missed the press, another follows. They are uneven, so as not to keep in step with it.
            held = (self.handling.delay + 0.5 + self._presses % 2) * self.handling.frame + _SHORTEST_PRESS
            self._must_press = body.age - self._launched_at > held
            if self._must_press:
                self._presses, self._presses_at = self._presses + 1, body.age + 0.8 * _SHORTEST_PRESS
            pad.jump = not self._must_press
        else:
            pad.jump = body.velocity_y + self.physique.gravity * self._lateness() < 0.0 and not self._is_cut
        return was_due

    def _lateness(self) -> float:
        """The seconds until the buttons are obeyed."""
        return self.handling.delay * self.frame if self.frame > 0.0 else 0.0

    def _is_catching(self, stage: Stage) -> bool:
        body, physics = self.body, self.physics
        if self.target is None or self.target.matter != RUNG or not self._has_left:
            return False
        if self.frame == 0.0:
            return stage.next is None and physics.rung() is not None
        if stage.next is not None:  # it may pass several rungs in a frame
            fall = body.velocity_y * (self.frame + self._lateness())
            is_last = stage.next.next is None or (not stage.is_rising and self.physique.air_jumps == 0)
            if not (is_last and min(fall, 0.0) <= self.aim_y - body.y <= max(fall, 0.0)):
                return False
            if stage.is_rising != (fall < 0.0):
                return False
        return physics.space.ledge_at(self.handling.x, self.handling.y, 0.0, True) is not None

    def _rehearse(self, stage: Stage) -> None:
        """Finds the best `steering` for the rest of a course."""
        body, handling, target = self.body, self.handling, self.target
        assert target is not None
        speed, skip = body.velocity_y, handling.delay
        if self._is_launching:
            speed = -handling.spring * self.physique.jump_speed
            skip = min(int((body.age - self._launched_at) / handling.frame + 0.5), skip)
        elif self.physics.footing != AIR:
            speed, skip = 0.0, 0
        self.rehearsal.lay_out(handling, stage, target, body.y, speed, skip)
        aim = self.aim_x if self.aim_x < NEVER else body.x
        self.rehearsal.improve(self.steering, handling.x, handling.speed, aim, NEVER)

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
        attempt, transit = self.attempt, self.transit
        has_failed = physics.footing == AIR or not self._has_left or self._has_missed()
        self.end_flight(has_failed)
        self.attempt = None if has_failed else attempt
        if transit is not None and not has_failed and self.frame > 0.0:
            self.failures.note_success(transit)
            self.failures.note_skill(self._skill)
            self.failures.note_skill(Skill.CATCH if physics.footing == LADDER else Skill.NONE)
        return False

    def end_flight(self, has_failed: bool) -> None:
        if has_failed and self.transit is not None:
            self.has_failed = True
            self.failures.note_failure(self.transit)
            if self.frame > 0.0:
                self._find_cause()
        self.attempt = None
        self.stage = self.transit = self.target = None
        self._must_press = self._is_launching = False
        self._recovers_at = 0.0

    def _find_cause(self) -> None:
        """Of a flight that has failed. A body that has yet to answer any button may only be frozen for a while."""
        if not self._has_left or (self._is_launching and self._launch_y > -NEVER):
            if self.handling.has_answered or self._skill == Skill.LEAP:
                self.failures.note_refusal(self._skill)
        elif self._has_grabbed:
            self.failures.note_refusal(Skill.CATCH)
        elif self._is_gamble:
            self.handling.falls_first = True

    def recover(self, field: Field | None, dt: float) -> float:
        """In the air with no course: takes the best landing that there still is. Gives the time as `fly` does."""
        body = self.body
        self.release()
        if body.age < self._recovers_at:
            return dt if self.frame > 0.0 else min(dt, _FREE_STEP)
        self._recovers_at = body.age + _RECOVERY
        if not self._take_best(field, body.velocity_y):
            return dt if self.frame > 0.0 else min(dt, _FREE_STEP)
        self._has_left = True
        return self.fly(dt)

    def save_itself(self, field: Field | None, dt: float) -> None:
        """A body that is about to slide off its floor, as after a change of plan in a run-up, jumps instead."""
        body, physics, handling, ledge = self.body, self.physics, self.handling, self.physics.ledge
        if ledge is None or self.stage is not None or not 0.0 < abs(handling.speed) <= 1.1 * body.speed:
            return
        side = 1.0 if handling.speed > 0.0 else -1.0
        stop = handling.x + handling.braking(handling.speed, False, dt)
        soon = handling.x + handling.run_at(handling.speed) * handling.longest * handling.period
        x = side * min(side * stop, side * soon)
        if ledge.nearest(x) == x or side * (x - physics.floor_end(ledge, side)) <= self.physique.lip:
            return
        if self.physique.jump_speed > 0.0 and physics.space.ledge_at(x, body.y, 0.0, True) is None:
            self._is_launching, self._launched_at = True, body.age
            self._is_launching = self._must_press = self._take_best(field, -self.physique.jump_speed)
            if self._is_launching:
                self.fly(dt)

    def _take_best(self, field: Field | None, velocity: float) -> bool:
        """Takes the best of the flights from here at that downward speed. Says whether there is any."""
        body, physics = self.body, self.physics
        best, least = None, NEVER
        for transit in physics.graph.flights_from(body.x, body.y, velocity, physics.air_jumps):
            rank = self._rank(transit, field)
            if rank < least and self.frame > 0.0:
                rank += self._shortfall(transit)
            if rank < least:
                best, least = transit, rank
        if best is None:
            return False
        ledge = physics.graph.ledges[best.target]
        self.take_off(best, course_of(best.detail, self.physique), ledge, body.x)
        self.transit = None
        label = self._label_on(ledge, field)
        if label is not None:
            self.label, self.aim_x = label, label.takeoff(body.x)
        return True

    def landing(self) -> float:
        """The x at which the flight will end, about."""
        stage = self.stage
        while stage is not None and stage.next is not None:
            stage = stage.next
        return self.body.x if stage is None else min(max(self.aim_x, stage.aim_left), stage.aim_right)

    def _shortfall(self, transit: Transit) -> float:
        """What it adds to the rank of a flight from here that the body cannot make."""
        self.target = self.physics.graph.ledges[transit.target]
        self._rehearse(course_of(transit.detail, self.physique))
        self.target = None
        return 0.0 if self.rehearsal.margin >= 0.0 else 3e6 + min(self.rehearsal.risk, 1e3) * 1e3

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
        if target.matter == RUNG and self.physics.rung() is None:
            return True
        return aside > 2.0 * physique.half_width or abs(target.y - body.y) > 2.0 * physique.rung_gap

    def take_off(self, transit: Transit, stage: Stage, target: Ledge, x: float) -> None:
        body = self.body
        self.stage, self.transit, self.target = stage, transit, target
        self.aim_x, self.aim_y = x, target.y
        self._must_press = self._is_launching = transit.gait == JUMP
        self._has_left = self._is_cut = self._has_grabbed = False
        is_hanging = self.physics.has_climbed
        if transit.gait == JUMP:
            self._skill = _LEAP if is_hanging else _JUMP
        else:
            self._skill = _DROP if transit.gait == DROP and not is_hanging else _NO_SKILL
        self._launch_x, self._launch_y, self._launch_by, self._presses = body.x, body.y, NEVER, 0
        self._launched_at, self._drop_to = body.age, NEVER
        self._recovers_at = body.age + _LAUNCH + 2.0 * self._lateness()
        if transit.gait == FALL:
            self._recovers_at += _LAUNCH + 4.0 * self.physique.half_width / self.physique.speed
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
            ahead = 0.5 * self.frame * is_early + self._lateness() * (is_early or stage.button == RELEASE)
            y = body.y + ahead * body.velocity_y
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
                self.physics.air_jumps -= self.physics.is_observed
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

    def _walk_off(self, stage: Stage, dt: float) -> float:
        """Runs to the brink. Gives the time as `fly` does, or -1 if the rest is steered as in the air."""
        body, transit = self.body, self.transit
        assert transit is not None
        source = self.physics.graph.ledges[transit.source]
        if source is None:
            self._recovers_at = 0.0
            return dt
        side = fall_side(source, transit, stage)
        brink = source.right_brink if side > 0.0 else source.left_brink
        if self.frame > 0.0:
            handling = self.handling
            if self.physics.footing == LADDER and side * (handling.x - brink) >= 0.0:
                self.pad.move = side  # many games let go only once the whole box is off the ladder
                return dt
            if side * (handling.x - brink) >= 0.0:
                return -1.0
            onward = handling.braking(self._fall_speed, False, self.frame) + self._fall_speed * self.frame
            return self.run(brink + side * 0.5 * self.physics.slack + onward, body.speed, dt)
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
        share = most / max(body.speed, 1e-9)
        if self.frame == 0.0:
            pad.move = share if x > body.x else -share
            return min(dt, abs(x - body.x) / most) if most > 0.0 else dt
        move = self.handling.move_toward(x - self.handling.x, self.handling.speed, False, dt)
        pad.move = min(max(move, -share), share)
        return dt
