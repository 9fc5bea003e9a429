"""Rehearsal: flies a course in thought, frame by frame and with a body's own handling, to find how best to steer it.

Steering does not change a flight's height, so the walls of each frame are laid out once. A solid wall that is beside
the body only stops it. Any other is a *gate*: the body must be inside it by then, or the flight has failed.
"""

from __future__ import annotations

from ..._core.buffers import Floats, floats
from ...ledges.course import Stage
from ...ledges.kinds import Button, Matter
from ...ledges.parts import Ledge
from .handling import Handling

SOLID, RUNG = Matter.SOLID, Matter.RUNG
PRESS, RELEASE = Button.PRESS, Button.RELEASE
NEVER = float("inf")

#: In seconds: the shortest frame that is rehearsed. Shorter ones are taken together.
_SHORTEST = 1.0 / 75.0
#: The frames that are rehearsed. What comes later is far enough off to be steered for then.
_MOST_FRAMES = 200
#: A row of `_walls`: the solid walls, the gates, and the range to aim for. Each is a left and then a right.
_SOLID, _GATE, _AIM, _ROW = 0, 2, 4, 6
#: The risk of a flight that needs no better steering, and what a missed gate adds to it.
_SAFE, _MISSED = 0.02, 4.0
#: What it adds to get inside a gate only in its own frame, which is too late in a game that falls before it runs.
_LAST_MOMENT = 0.7
#: How many frames are rehearsed for takeoffs in a second: about two milliseconds' worth in a frame.
_FRAMES_A_SECOND = 6e6
#: How many leads are tried, and how much longer each hold is than the one before.
_LEADS, _HOLD_GROWTH = 4, 1.45


class Steering:
    """Hold `move` for `hold` seconds. Then head for the aim of the stage that is `lead` frames ahead."""

    def __init__(self) -> None:
        self.move = self.hold = 0.0
        self.lead = 0


class Rehearsal:
    """Scratch memory, which the jumpers of a map share. Call `lay_out`, and then `improve` for any number of starts."""

    _handling: Handling

    def __init__(self) -> None:
        self._walls: Floats = floats(0)
        self._count = 0
        #: The length of its frames, and the distance from a gate at which there is no risk.
        self.frame = self.comfort = 0.0
        #: Of the best steering: a sum over the gates that it comes near, and the least room at any of them.
        self.risk = self.margin = 0.0
        self._margin = self._aim = self._floor_left = self._floor_right = 0.0
        self._is_short = self._lands = False
        #: How many more frames it may rehearse for takeoffs in this frame. Once that is used up, they are put off.
        self.allowance = 0.0
        #: Counts the frames that it has rehearsed.
        self.work = 0

    def begin_frame(self, dt: float) -> None:
        self.allowance = _FRAMES_A_SECOND * max(dt, 1.0 / 60.0)

    def lay_out(
        self, handling: Handling, first: Stage, target: Ledge, y: float, speed: float, skip: int
    ) -> None:
        """For a body at a height and a downward speed. It begins `skip` of the game's frames later."""
        physique, stage = handling.physics.physique, first
        if len(self._walls) == 0:
            self._walls = floats(_ROW * _MOST_FRAMES)
        self._handling, self._count, self._is_short = handling, 0, False
        dt = self.frame = max(handling.frame, _SHORTEST)
        self.comfort = 1.5 * handling.physics.body.speed * max(handling.longest, dt) + handling.physics.slack
        skip = int(skip * handling.frame / dt + 0.5)
        while True:
            self._begin_row(stage, y)
            speed = min(speed + physique.gravity * dt, physique.max_fall_speed)
            before, y = y, y + handling.fall_at(speed) * dt
            if y < min(stage.peak_y, before) and self._ceiling(stage, before, y) > y:
                y, speed = self._ceiling(stage, before, y), 0.0
            while stage.next is not None and _is_over(stage, y, speed):
                is_bump = stage.is_rising and not stage.next.is_rising and stage.next.peak_y > stage.peak_y
                if stage.button == PRESS:
                    speed = -handling.spring * physique.jump_speed
                elif stage.button == RELEASE:
                    speed *= physique.jump_cut
                elif is_bump and speed < 0.0:
                    y, speed = stage.y, 0.0
                end, stage = stage.y, stage.next
                # A body that peaks lower than its plan never comes to some stages.
                is_met = speed < 0.0 if stage.is_rising else stage.y >= min(before, y) - physique.epsilon
                if is_met or stage.next is None:
                    self._add_gates(stage, target, end)
                if stage.next is None and not is_met:
                    self._is_short = before - stage.y > (physique.rung_gap if target.matter == RUNG else 0.0)
            self._lands = stage.next is None
            if skip > 0 and not self._lands:
                skip -= 1
                continue
            self._count += 1
            if self._lands or self._count == _MOST_FRAMES:
                break
        self._floor_left = handling.physics.floor_end(target, -1.0)
        self._floor_right = handling.physics.floor_end(target, 1.0)

    def improve(self, steering: Steering, x: float, speed: float, aim: float, bound: float) -> None:
        """Changes a steering to the best from a start, and sets `risk` and `margin`. It seeks no risk above `bound`."""
        self._aim, self.risk, self.margin = aim, bound, -NEVER
        move, hold, lead = steering.move, int(steering.hold / self.frame + 0.5), steering.lead
        self._try(steering, x, speed, move, hold, lead)
        if not self.is_safe() and hold > 0:
            self._try(steering, x, speed, move, hold - 1, lead)
            self._try(steering, x, speed, move, hold + 1, lead)
        hold = 0
        while hold <= self._count and not self.is_safe():
            for number in range(_LEADS):
                lead = _MOST_FRAMES if number == _LEADS - 1 else number * (number + 3)
                self._try(steering, x, speed, 1.0, hold, lead)
                if hold > 0:
                    self._try(steering, x, speed, -1.0, hold, lead)
            hold = int(_HOLD_GROWTH * hold) + 1
        if self._is_short:
            self.margin = -NEVER

    def is_safe(self) -> bool:
        return self.risk <= _SAFE

    def first_move(self, steering: Steering, x: float, speed: float) -> float:
        if steering.hold >= 0.5 * self.frame:
            return steering.move
        return self._handling.move_toward(self._aim_in(steering.lead) - x, speed, True, self.frame)

    def _try(self, steering: Steering, x: float, speed: float, move: float, hold: int, lead: int) -> None:
        handling, dt, risk = self._handling, self.frame, 0.0
        self._margin, real = self.comfort, x - handling.lag * handling.run_at(speed) * dt
        for frame in range(self._count):
            row = _ROW * frame
            self.work += 1
            pressed = move
            if frame >= hold:
                pressed = handling.move_toward(self._aim_in(frame + lead) - x, speed, True, dt)
            speed = handling.speed_after(speed, pressed, True, dt)
            step = handling.run_at(speed) * dt
            x += step
            if not self._walls[row + _SOLID] <= x <= self._walls[row + _SOLID + 1]:
                x = min(max(x, self._walls[row + _SOLID]), self._walls[row + _SOLID + 1])
                speed = step = 0.0
            left, right = self._walls[row + _GATE], self._walls[row + _GATE + 1]
            before, real = real, x - handling.lag * step
            risk += self._pass(real - left) + self._pass(right - real)
            if not left <= before <= right:
                risk, self._margin = risk + _LAST_MOMENT, min(self._margin, -1.0 * handling.falls_first)
            if risk >= self.risk:
                return
        if self._lands and speed != 0.0:  # it must not slide off where it has landed
            x += handling.braking(speed, False, dt) + handling.run_at(speed) * handling.delay * handling.frame
            risk += self._pass(self._floor_right - x if speed > 0.0 else x - self._floor_left)
        if risk < self.risk:
            self.risk, self.margin = risk, self._margin
            steering.move, steering.hold, steering.lead = move, hold * dt, lead

    def _pass(self, room: float) -> float:
        """The risk of passing a gate with that much room."""
        if room >= self.comfort:
            return 0.0
        self._margin = min(self._margin, room)
        lack = 1.0 - room / self.comfort
        return lack * lack + (_MISSED if room < 0.0 else 0.0)

    def _aim_in(self, frame: int) -> float:
        row = _ROW * min(frame, self._count - 1) + _AIM
        return min(max(self._aim, self._walls[row]), self._walls[row + 1])

    def _begin_row(self, stage: Stage, y: float) -> None:
        row, lip = _ROW * self._count, self._handling.physics.physique.lip
        for side in range(2):
            wall, far = (stage.right, NEVER) if side else (stage.left, -NEVER)
            is_solid = wall != far and self._handling.physics.is_solid(wall + (lip if side else -lip), y)
            self._walls[row + _SOLID + side] = wall if is_solid else far
            self._walls[row + _GATE + side] = far if is_solid else wall
        self._walls[row + _AIM], self._walls[row + _AIM + 1] = stage.aim_left, stage.aim_right

    def _ceiling(self, stage: Stage, low: float, high: float) -> float:
        """How far a body rises between two heights. The plan knows of nothing above its own peak."""
        space, x = self._handling.physics.space, self._handling.x
        aim = min(max(x, stage.aim_left), stage.aim_right)
        for index in range(space.look(min(x, aim), high, max(x, aim), low)):
            block = space.found[index]
            is_between = block.left < stage.right and block.right > stage.left
            if block.matter == SOLID and is_between and high < block.bottom <= min(low, stage.peak_y):
                high = block.bottom
        return high

    def _add_gates(self, stage: Stage, target: Ledge, y: float) -> None:
        """For a stage that begins in this frame, at that height."""
        row, physique = _ROW * self._count, self._handling.physics.physique
        for side in range(2):
            wall, sign = (stage.right, 1.0) if side else (stage.left, -1.0)
            if sign * wall >= sign * self._walls[row + _SOLID + side] - physique.epsilon:
                continue
            if abs(y - target.y) <= 2.0 * physique.half_width and not stage.is_rising:
                # The next piece of the same floor is as good to land on.
                beside = self._handling.physics.graph.toward(target, wall + sign * physique.lip)
                if beside is not target and abs(beside.y - y) <= physique.stair + physique.lip:
                    wall += sign * min(
                        physique.half_width, sign * (self._handling.physics.floor_end(target, sign) - wall)
                    )
            if sign * wall < sign * self._walls[row + _GATE + side]:
                self._walls[row + _GATE + side] = wall
        if stage.next is None:
            self._walls[row + _AIM], self._walls[row + _AIM + 1] = stage.aim_left, stage.aim_right


def _is_over(stage: Stage, y: float, speed: float) -> bool:
    if stage.is_rising:
        return speed >= 0.0 or (y <= stage.y and stage.y > stage.peak_y)
    return speed >= 0.0 and (y >= stage.y or stage.y <= stage.peak_y)
