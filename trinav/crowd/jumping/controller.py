"""Controller: presses the buttons that take a body along a way of labels, under any physics.

It looks only at where the body is and how it moves. With trinav's own physics it is asked again at the very moment
when the buttons should change. With a game's it is asked once a frame, so it keeps more room, and looks ahead.
"""

from __future__ import annotations

from ...ledges.course import Stage
from ...ledges.field import Label
from ...ledges.kinds import Gait, Matter
from ...ledges.parts import Ledge, Transit
from .flyer import Flyer
from .physics import Physics
from .states import Footing

RUNG = Matter.RUNG
WALK, CLIMB, LINK = Gait.WALK, Gait.CLIMB, Gait.LINK
GROUND, LADDER = Footing.GROUND, Footing.LADDER
NEVER = float("inf")

#: How many short ledges a body may pass in a frame, and how many seconds early a game's body takes hold of a ladder.
_LOOK_AHEAD, _FORESIGHT = 12, 0.25


class Controller(Flyer):
    """This half walks and climbs to where the next move begins."""

    def __init__(self, physics: Physics) -> None:
        super().__init__(physics)
        #: The x that it is going back to for a run-up, and whether it has had one for this move.
        self._run_up, self._has_run_up = NEVER, False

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
            tall = max(slack, 0.55 * physique.climb_speed * self.frame)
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
        if found is None and self.label is not None and self.label.ledge.number >= 0:
            self.failed = self.attempt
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
            rise = y - body.y
            is_level = self._is_level(y)
            if not is_level:
                if self.frame > 0.0:
                    pad.climb = min(max(rise / (physique.climb_speed * dt), -1.0), 1.0)
                    pad.climb = min(
                        max(self._boost * pad.climb * (1.001 if rise < 0.0 else 0.999), -1.0), 1.0
                    )
                else:
                    pad.climb = 1.0 if rise > 0.0 else -1.0
                    dt = min(dt, abs(rise) / physique.climb_speed)
        if abs(x - body.x) <= self.tolerance():
            return -1.0 if is_level else dt
        return self.run(x, min(body.speed, body.pace), dt)

    def hold_on(self, dt: float) -> None:
        """Takes hold of the ladder along which it is going sideways, before the ground under it ends."""
        body, pad, physics, label = self.body, self.pad, self.physics, self.label
        if label is None or label.ledge.matter != RUNG or physics.ledge is None or self.stage is not None:
            return
        x = body.x + pad.move * body.speed * (dt + _FORESIGHT * (self.frame > 0.0))
        if pad.move != 0.0 and pad.climb == 0.0 and physics.graph.toward(physics.ledge, x).nearest(x) != x:
            pad.climb = -0.5 if self.frame > 0.0 else -1e-12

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
            self.attempt, self._run_up, self._has_run_up = transit, NEVER, False
        y = label.ledge.y if physics.footing == LADDER else NEVER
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
                is_level = y == NEVER or self._is_level(y)
                if (
                    not self._approach(label, transit, stage, y if not is_level else NEVER, dt)
                    or not is_level
                ):
                    return dt
            elif y < NEVER and abs(y - body.y) > self.physique.epsilon:
                return self.go(x, y, dt)
            self.label, self._run_up, self._has_run_up = onward, NEVER, False
            self.take_off(transit, stage, onward.ledge, onward.takeoff(body.x))
            return self.fly(dt)
        return self.go(x, y, dt)

    def _is_level(self, y: float) -> bool:
        """A game's body may be a little too high, as it then falls into place. Too low, it is stopped by a floor."""
        epsilon = self.physique.epsilon
        return -epsilon <= y - self.body.y <= (self.physics.slack if self.frame > 0.0 else epsilon)

    def _walk(self, label: Label, y: float, dt: float) -> float:
        """A game's body makes for the end of a row of short ledges, so as not to brake at each."""
        x = label.takeoff(self.body.x)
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
        body, physique, onward = self.body, self.physique, label.onward
        assert onward is not None
        x, speed, slack = body.x, body.velocity_x, self.physics.slack
        aim = min(max(onward.takeoff(x), stage.aim_left), stage.aim_right)
        leeway = 6.0 * physique.clearance
        is_rung = label.ledge.matter == RUNG
        inset = min(
            physique.clearance if is_rung else slack, 0.5 * (transit.start_right - transit.start_left)
        )
        left, right = transit.start_left + inset, transit.start_right - inset
        place = min(max(min(max(aim, label.left - leeway), label.right + leeway), left), right)
        if y < NEVER:
            self.go(place, y, dt)
            return False
        if label.ledge.ladder and (body.velocity_y < 0.0 or (body.velocity_y > 0.0 and body.moved_y != 0.0)):
            return False  # at a ladder's top, the game may count it as neither standing nor climbing yet
        if self._run_up < NEVER:
            if self.go(self._run_up, NEVER, dt) >= 0.0:
                return False
            self._run_up = NEVER
        is_within = transit.start_left - slack <= x <= transit.start_right + slack
        is_within = is_within and abs(label.ledge.nearest(x) - x) <= (0.0 if is_rung else 0.9 * physique.lip)
        step = min(abs(speed) + self.acceleration * dt, body.speed) * dt
        is_onward = (aim - place) * (place - x) >= 0.0 and abs(aim - place) > step
        if not (is_within and abs(place - x) <= max(1.1 * step if is_onward else 0.0, self.tolerance())):
            self.run(aim if is_onward and abs(place - x) > step else place, min(body.speed, body.pace), dt)
            return False
        if self.acceleration == NEVER:
            return True
        # It must neither be carried past its first aim, nor lack the speed to get across.
        side = 1.0 if aim > x else -1.0
        braking = speed * abs(speed) / (2.0 * self.acceleration)
        if not stage.left - slack <= x + braking <= stage.right + slack or (
            side * braking > abs(aim - x) + physique.clearance
        ):
            self.run(place, body.speed, dt)
            return False
        lack = body.speed - side * speed
        lost = lack * lack / (2.0 * self.acceleration)
        if lost > 0.25 * slack and not self._has_run_up and self._spare(stage, x) < lost + physique.clearance:
            back = body.speed * body.speed / (2.0 * self.acceleration) + 2.0 * physique.clearance
            inset = min(physique.clearance, 0.5 * (label.ledge.right - label.ledge.left))
            self._run_up = min(max(place - side * back, label.ledge.left + inset), label.ledge.right - inset)
            self._has_run_up = True
            self.go(self._run_up, NEVER, dt)
            return False
        return True

    def _spare(self, first: Stage, x: float) -> float:
        """The least distance that a flight from there has to spare at any of its walls."""
        least = NEVER
        stage: Stage | None = first
        while stage is not None:
            need = max(stage.left - x, x - stage.right)
            if need > 0.0:
                least = min(least, self.physique.air_speed * stage.begins - need)
            stage = stage.next
        return least
