"""Controller: presses the buttons that take a body along a way of labels, under any physics.

It looks only at where the body is and how it moves. With trinav's own physics it is asked again at the very moment
when the buttons should change. With a game's, or with a limit on acceleration, it is asked once a frame. It then
learns the body's `handling`, and rehearses each flight before and while it makes it.
"""

from __future__ import annotations

from ...ledges.course import Stage
from ...ledges.field import Label
from ...ledges.kinds import Gait, Matter
from ...ledges.parts import Ledge, Transit
from .flyer import Flyer
from .handling import Handling
from .physics import Physics
from .rehearsal import Rehearsal
from .run_up import RunUp
from .states import Footing, Skill

SOLID, RUNG = Matter.SOLID, Matter.RUNG
WALK, CLIMB, LINK = Gait.WALK, Gait.CLIMB, Gait.LINK
GROUND, LADDER = Footing.GROUND, Footing.LADDER
NEVER = float("inf")

#: How many short ledges a body may pass in a frame, and how many seconds early a game's body takes hold of a ladder.
_LOOK_AHEAD, _FORESIGHT = 12, 0.25
#: How often a body may come to a takeoff in vain before the move is in doubt, and the room that a flight must have
#: not to be, as a share of the physics' slack.
_MOST_MISSES, _LEAST_MARGIN = 2, 0.5
#: A body that keeps its height for so many frames hangs on its ladder, whatever velocity its game gives.
_HANGING_FRAMES = 8
#: The most seconds from coming near a takeoff to leaving it, with all its run-ups.
_DITHERING = 6.0


class Controller(Flyer):
    """This half walks and climbs to where the next move begins."""

    launch: RunUp

    def __init__(self, physics: Physics, rehearsal: Rehearsal) -> None:
        super().__init__(physics, rehearsal)
        self.has_handling = False
        #: The body's age at which it has dithered for too long at a takeoff.
        self._late_at = NEVER

    def take_handling(self, handling: Handling) -> None:
        """Before its first frame, if its buttons are read once in each."""
        handling.physics, self.handling, self.has_handling = self.physics, handling, True
        self.launch = RunUp(handling, self.rehearsal)
        self.steering = self.launch.steering

    def fail(self) -> None:
        """Hears that the move which it has set out on gets it nowhere. The game may only have stunned it."""
        label, pad = self.label, self.pad
        if label is not None and label.transit is not None:
            self.has_failed = True
            is_climb = pad.climb != 0.0 and pad.move == 0.0 and label.transit.gait == CLIMB
            if is_climb and self.has_handling and self.handling.has_answered:
                self.failures.note_refusal(Skill.CLIMB)
            self.failures.note_doubt(label.transit)

    def is_on(self, ledge: Ledge) -> bool:
        body, physics, physique = self.body, self.physics, self.physique
        if ledge.number < 0:
            return False
        if ledge is physics.ledge:
            return True
        slack = physics.slack if self.frame > 0.0 else 2.0 * physique.epsilon
        aside = abs(ledge.nearest(body.x) - body.x)
        if aside > (slack if ledge.matter == RUNG else max(slack, self.tolerance()) + physique.lip):
            return False
        is_sloped = ledge.slope != 0.0 or (physics.ledge is not None and physics.ledge.slope != 0.0)
        tall = physique.lip + slack + (physique.stair if is_sloped else 0.0)
        if physics.footing == LADDER:
            tall = self._climb_tolerance() if self.frame > 0.0 else slack
        return abs(ledge.y_at(body.x) - body.y) <= tall

    def locate(self) -> bool:
        """Moves `label` on to the ledge that the body is on. Drops it, and says False, if that is not on the way."""
        label = self.label
        if label is None:
            return False
        physics = self.physics
        found = label if self.is_on(label.ledge) else None
        for _ in range(_LOOK_AHEAD):
            if (
                label.transit is None
                or label.onward is None
                or (found is not None and label.transit.gait > CLIMB)
            ):
                break
            label = label.onward
            if self.is_on(label.ledge):
                found = label
            elif found is not None:
                break
        if found is None and self.label is not None and self.label.ledge.number >= 0:
            ledge = self.label.ledge
            is_near = abs(ledge.nearest(self.body.x) - self.body.x) <= self.physique.half_width
            is_near = is_near and abs(ledge.y - self.body.y) <= 2.0 * self.physique.rung_gap
            # Between two rungs, or just off the ladder at its end.
            if is_near and (
                physics.footing == LADDER or (ledge.matter == RUNG and physics.rung() is not None)
            ):
                found = self.label
            elif (
                physics.ledge is not None
                and physics.graph.toward(physics.ledge, ledge.nearest(self.body.x)) is ledge
            ):
                return True  # it is on the same floor
        if (
            found is None
            and self.label is not None
            and self.label.ledge.number >= 0
            and self.attempt is not None
        ):
            self.failures.note_failure(self.attempt)
            if self.label.ledge.matter == RUNG and physics.is_observed:
                self.failures.note_refusal(Skill.CLIMB)
            self.has_failed = True
        self.label = found
        if (
            found is not None
            and physics.footing == GROUND
            and found.ledge.matter != RUNG
            and self.frame == 0.0
        ):
            physics.ledge = found.ledge
        return found is not None

    def go(self, x: float, y: float, dt: float) -> float:
        """Heads for a place on this floor or ladder. Gives how long the buttons may stay so, or -1 if it is there."""
        body, pad, physique = self.body, self.pad, self.physique
        is_level = True
        if y < NEVER and physique.climb_speed > 0.0:
            rise = y - (self.handling.y if self.frame > 0.0 else body.y)
            is_level = self._is_level(y)
            if not is_level:
                pad.climb = 1.0 if rise > 0.0 else -1.0
                dt = dt if self.frame > 0.0 else min(dt, abs(rise) / physique.climb_speed)
        ledge = (
            self.physics.rung() if self.frame > 0.0 and self.physics.footing == LADDER else self.physics.ledge
        )
        if self.frame > 0.0 and ledge is not None and (ledge.matter != RUNG or ledge.nearest(x) == x):
            room = self.handling.brink_room() + (self.physics.slack if ledge.matter == RUNG else 0.0)
            inside = self.physics.floor_toward(ledge, x, room)
            x = inside if abs(inside - x) <= room + physique.lip else x
        if not self.is_at(x):
            return self.run(x, min(body.speed, body.pace), dt)
        return -1.0 if is_level else dt

    def is_at(self, x: float) -> bool:
        """Whether it is at an x, and stays there if the buttons are let go."""
        if self.frame == 0.0:
            return abs(x - self.body.x) <= self.physique.epsilon
        handling, tolerance = self.handling, self.tolerance()
        run = x - handling.x
        return abs(run) <= tolerance and abs(run - handling.coasting(handling.speed)) <= tolerance

    def braking(self) -> float:
        """How far it would go on before it could stop."""
        return abs(self.handling.braking(self.handling.speed, False, self.frame)) if self.frame > 0.0 else 0.0

    def hold_on(self, dt: float) -> None:
        """Takes hold of the ladder along which it is going sideways, before the ground under it ends."""
        body, pad, physics, label = self.body, self.pad, self.physics, self.label
        if label is None or label.ledge.matter != RUNG or physics.ledge is None or self.stage is not None:
            return
        x = body.x + pad.move * body.speed * (dt + _FORESIGHT * (self.frame > 0.0))
        if pad.move != 0.0 and pad.climb == 0.0 and physics.graph.toward(physics.ledge, x).nearest(x) != x:
            pad.climb = -1.0 if self.frame > 0.0 else -1e-12

    def follow_label(self, end_y: float, dt: float) -> float:
        """On to the next ledge. Gives the time as `go` does, and -1 at a link."""
        body, physics, label = self.body, self.physics, self.label
        assert label is not None
        transit, onward = label.transit, label.onward
        assert transit is not None
        assert onward is not None
        if transit.is_gone:
            self.label = None
            return 0.0
        if transit is not self.attempt:
            self.attempt = transit
            self._late_at = NEVER
            if self.has_handling:
                self.launch.forget()
        is_off_level = label.ledge.matter == RUNG and self.frame > 0.0 and not self.is_on(label.ledge)
        y = label.ledge.y if physics.footing == LADDER or is_off_level else NEVER
        if self.frame > 0.0 and physics.footing == LADDER and self.handling.level_frames == 0:
            self.failures.note_skill(Skill.CLIMB)
        if transit.gait == CLIMB:
            return self._climb(transit, onward, end_y, dt)
        if transit.gait == WALK:
            return self._walk(label, y, dt)
        if transit.gait == LINK:
            return self.go(label.takeoff(body.x), y, dt)
        x = label.takeoff(body.x)
        if self.frame > 0.0 or abs(x - body.x) <= self.physique.epsilon:
            stage = physics.graph.course(transit)
            if stage is None:
                self.label = None
                return 0.0
            if self.frame > 0.0:
                if not self._approach(label, transit, stage, y, dt):
                    return 0.0 if self.has_failed else dt
                self.steering, self._fall_speed = self.launch.steering, self.launch.speed
                self._is_gamble, self._late_at = self.launch.margin == 0.0, NEVER
                self.launch.forget()
            elif y < NEVER and abs(y - body.y) > self.physique.epsilon:
                return self.go(x, y, dt)
            self.label = onward
            self.take_off(transit, stage, onward.ledge, onward.takeoff(body.x))
            return self.fly(dt)
        return self.go(x, y, dt)

    def _is_level(self, y: float) -> bool:
        """A game's body may be a little too high, as it then falls into place. Too low, it is stopped by a floor."""
        epsilon = self.physique.epsilon
        if self.frame == 0.0:
            return abs(y - self.body.y) <= epsilon
        floor = self.physics.space.ledge_at(self.body.x, y, epsilon, False)
        is_stopped = floor is not None and floor.matter == SOLID and floor.left <= self.body.x <= floor.right
        most = 0.5 * self.physics.slack if is_stopped else self._climb_tolerance()
        return (
            -epsilon
            <= y - (min(self.handling.y, y) if is_stopped and self.body.y <= y else self.handling.y)
            <= most
        )

    def _climb_tolerance(self) -> float:
        return self.physique.climb_speed * self.handling.longest + 0.5 * self.physics.slack

    def _walk(self, label: Label, y: float, dt: float) -> float:
        """A game's body makes for the end of a row of short ledges, so as not to brake at each."""
        x = label.takeoff(self.body.x)
        if self.frame > 0.0 and y < NEVER and label.ledge.matter == RUNG and not self._is_level(y):
            return self.go(0.5 * (label.ledge.left + label.ledge.right), y, dt)
        onward = label
        for _ in range(_LOOK_AHEAD if self.frame > 0.0 else 1):
            if onward.transit is None or onward.onward is None or onward.transit.gait != WALK:
                break
            onward = onward.onward
            x = onward.takeoff(x) if self.frame > 0.0 else onward.ledge.nearest(x)
            if onward.ledge.matter == RUNG:
                x = 0.5 * (onward.ledge.left + onward.ledge.right) if self.frame > 0.0 else x
                break
        seconds = self.go(x, y, dt)
        if seconds < 0.0:
            self.label = label.onward
        return max(seconds, 0.0)

    def _climb(self, transit: Transit, onward: Label, end_y: float, dt: float) -> float:
        """It keeps to the middle of the ladder."""
        body, physique = self.body, self.physique
        middle, wide = (
            0.5 * (transit.start_left + transit.start_right),
            transit.start_right - transit.start_left,
        )
        y = onward.ledge.y
        if onward.transit is None and abs(end_y - y) <= physique.rung_gap:
            self.label = onward
            return 0.0
        if self.frame > 0.0 and onward.transit is not None and onward.onward is not None:
            y = onward.onward.ledge.y if onward.transit.gait == CLIMB else y
        reach = max(0.25 * wide, self.tolerance()) if self.frame > 0.0 else 0.5 * wide + physique.epsilon
        is_over = abs(body.x - middle) <= reach or self.physics.footing == LADDER
        seconds = self.go(middle, y if is_over else NEVER, dt)
        if seconds < 0.0 and is_over:
            self.label = onward
        return max(seconds, 0.0)

    def _approach(self, label: Label, transit: Transit, stage: Stage, y: float, dt: float) -> bool:
        """Brings a game's body to a safe place to take off from, and says whether the moment has come."""
        body, handling, launch, ledge = self.body, self.handling, self.launch, label.ledge
        if not handling.is_known():
            # A few steps show how it handles.
            x, physics = label.takeoff(body.x), self.physics
            is_right = (
                x > body.x if abs(x - body.x) > body.radius else 2.0 * body.x < ledge.left + ledge.right
            )
            side = 1.0 if is_right else -1.0
            self.pad.move = side * handling.trial(side * (physics.floor_end(ledge, side) - handling.x))
            return False
        is_dared = transit in self.failures.dared
        if is_dared:
            handling.be_bold()
        if not launch.plan(label, stage):
            self.go(label.takeoff(body.x), y, dt)
            return False
        least = 0.0 if is_dared else _LEAST_MARGIN * self.physics.slack
        if abs(launch.x - body.x) < 2.0 * body.radius:
            self._late_at = min(self._late_at, body.age + _DITHERING)
        is_in_vain = launch.misses > _MOST_MISSES * (1 + 2 * is_dared) or body.age > self._late_at
        if launch.margin < least or is_in_vain or (self.failures.lacks(Skill.DROP) and _drops(stage)):
            self.failures.note_doubt(transit)
            self.has_failed = True
            return False
        # Until it has stopped on a ladder or its top, the game may count it as neither standing nor climbing.
        frames = 1 if self.physics.footing != LADDER else 2 if body.velocity_y == 0.0 else _HANGING_FRAMES
        is_settled = ledge.ladder == 0 or handling.level_frames >= frames
        if not is_settled or (y < NEVER and not self._is_level(y)):
            self.go(launch.x, y, dt)
            return False
        if self.physics.has_climbed and ledge.ladder == 0 and self.failures.lacks(Skill.LEAP):
            self.pad.move = 1.0 if 2.0 * body.x < ledge.left + ledge.right else -1.0  # off the ladder first
            return False
        self.run(launch.heading(), min(body.speed, body.pace), dt)
        misses, is_time = launch.misses, launch.is_time(self.tolerance())
        if (
            launch.misses > misses and handling.least_step() > 0.0
        ):  # a step back may bring it to another place
            self.pad.move = 1.0 if 2.0 * body.x < ledge.left + ledge.right else -1.0
        return is_time


def _drops(first: Stage) -> bool:
    """Whether a flight comes down through a platform."""
    stage, through = first, -NEVER
    while stage.next is not None:
        stage, through = stage.next, max(through, stage.through)
    return -NEVER < through < stage.y
