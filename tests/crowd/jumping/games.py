"""Physics loops as games write them, on levels of tiles. They share no code with trinav, and read only `controls`."""

import math
import random
from collections import deque
from dataclasses import dataclass

import trinav
from tests.ledges.levels import SIZE, TILE

SPEED = 160
WIDE, TALL = SIZE[0] / 2, SIZE[1] / 2


@dataclass
class Loop:
    """How a game's physics is written."""

    #: The shortest and the longest frame.
    frames: tuple = (1 / 60, 1 / 60)
    #: The share of a frame's move that is made at the old speed: 0 if gravity comes first, and 0.5 for Verlet.
    old_share: float = 0.0
    #: The same sideways. It is 1 in a game that reads its keys after it has moved.
    old_share_x: float = 0.0
    #: Toward the speed that is asked for; with no button down, if that differs; and the share of both in the air.
    acceleration: float = math.inf
    friction: float | None = None
    in_air: float = 1.0
    #: The share of the missing speed that is gained in a second, in place of those.
    drag: float | None = None
    #: Beyond this, `move` and `climb` count as a key that is down. With None, they are a stick.
    keys: float | None = None
    #: What makes a step whole pixels. `rect.x += step` is `math.floor`.
    cut: object = float
    #: Whether a body that stands is pressed onto the ground, so that it is on it in every frame.
    presses: bool = True
    #: The frames from reading the controls to obeying them.
    delay: int = 0
    falls_first: bool = False
    jumps_while_held: bool = False
    #: Whether it moves before the world's update, and whether it gives its velocity.
    moves_first: bool = False
    tells_velocity: bool = True
    #: The length of its physics' own step, if that is not the frame.
    step: float = 0.0
    #: On a slope: how far from its middle the body is borne, and how far down it is pulled to stay on it.
    foot: float = WIDE
    sticks: float = 0.0
    #: How far from a ladder's middle its own may be.
    grip: float = TILE / 2
    #: The share of `jump_speed` that it has, and whether it jumps off ladders, climbs, and drops through platforms.
    jump: float = 1.0
    leaps: bool = True
    climbs: bool = True
    drops: bool = True


LOOPS = {
    "euler": Loop(),
    "verlet": Loop(old_share=0.5),
    "30 frames": Loop(frames=(1 / 30, 1 / 30)),
    "uneven": Loop(frames=(1 / 120, 1 / 30)),
    "acceleration": Loop(acceleration=1200),
}
OTHER_LOOPS = {
    "heavy": Loop(acceleration=500),
    "brisk": Loop(acceleration=3000, friction=1500, keys=0),
    "icy": Loop(acceleration=900, friction=300, in_air=0.6),
    "drag": Loop(drag=7, keys=0.1, old_share=0.5, old_share_x=0.5),
    "keys": Loop(keys=0.5, jumps_while_held=True, falls_first=True),
    "late": Loop(delay=1, grip=TILE),
    "late and heavy": Loop(delay=2, acceleration=1000, friction=2000),
    "moves first": Loop(frames=(1 / 90, 1 / 40), moves_first=True, acceleration=1500),
    "input last": Loop(old_share=1, old_share_x=1),
    "position only": Loop(tells_velocity=False, frames=(1 / 144, 1 / 144)),
    "rect": Loop(cut=math.floor),
    "flickering rect": Loop(cut=math.floor, presses=False, keys=0),
    "late rect": Loop(cut=math.floor, presses=False, delay=1, acceleration=1200),
    "int": Loop(cut=int),
    "round": Loop(cut=round, presses=False, jumps_while_held=True, frames=(0.016, 0.017)),
}
#: Its physics runs in only some of the frames. Far fewer flights land than under the others.
FIXED_STEP = Loop(cut=math.floor, presses=False, frames=(1 / 150, 1 / 140), step=1 / 60)


class Game:
    """One enemy, which is moved along one axis and then the other, and is pushed out of the tiles that it meets."""

    def __init__(self, rows, agent, loop=LOOPS["euler"]):
        self.rows, self.agent, self.numbers, self.loop = rows, agent, agent.jumping, loop
        self.x, self.y = agent.position
        self.vx = self.vy = self.unspent = 0.0
        self.on_ground, self.on_ladder, self.held, self.air_jumps = True, False, False, 0
        self.pads = deque([trinav.Controls()] * loop.delay)
        self.chance = random.Random(0)
        self.is_hurt = False

    def tile(self, column, row):
        if not 0 <= column < len(self.rows[0]):
            return "#"
        if row < 0:
            return "#" if self.rows[0][column] == "#" else " "
        return self.rows[row][column] if row < len(self.rows) else " "

    def touched(self, marks):
        columns = range(math.floor((self.x - WIDE + 1e-9) / TILE), math.ceil((self.x + WIDE - 1e-9) / TILE))
        rows = range(math.floor((self.y - TALL + 1e-9) / TILE), math.ceil((self.y + TALL - 1e-9) / TILE))
        return [(column, row) for column in columns for row in rows if self.tile(column, row) in marks]

    def frame(self, world):
        dt = self.chance.uniform(*self.loop.frames)
        if self.loop.moves_first:
            self.obey(dt)
        self.agent.position = self.x, self.y
        if self.loop.tells_velocity:
            self.agent.velocity = self.vx, self.vy
        events = world.update(dt)
        if not self.loop.moves_first:
            self.obey(dt)
        return dt, events

    def obey(self, dt):
        self.unspent += dt
        while self.unspent >= (step := self.loop.step or dt) - 1e-9:
            self.unspent -= step
            self.move(step)

    def move(self, dt):
        loop = self.loop
        self.pads.append(self.agent.controls)
        pad, old_vx = self.pads.popleft(), self.vx
        if loop.keys is not None:
            move, climb = [(each > loop.keys) - (each < -loop.keys) for each in (pad.move, pad.climb)]
            pad = pad._replace(move=move, climb=climb)
        self.accelerate(pad.move, dt)
        old_vy = self.rise_or_fall(pad, dt)
        run = loop.cut((self.vx + loop.old_share_x * (old_vx - self.vx)) * dt)
        fall = loop.cut((self.vy + loop.old_share * (old_vy - self.vy)) * dt)
        if not loop.falls_first:
            self.run(run)
        self.sink(fall, pad.drop and loop.drops)
        if loop.falls_first:
            self.run(run)
        self.is_hurt |= any(self.y + TALL > (row + 0.5) * TILE for _, row in self.touched("^"))

    def accelerate(self, move, dt):
        loop, lack = self.loop, move * SPEED - self.vx
        rate = loop.acceleration if move or loop.friction is None else loop.friction
        rate = rate if loop.drag is None else loop.drag * abs(lack)
        change = rate * dt * (1 if self.on_ground or self.on_ladder else loop.in_air)
        self.vx += min(max(lack, -change), change)

    def rise_or_fall(self, pad, dt):
        """Sets `vy`, and gives what that was before gravity."""
        numbers, loop = self.numbers, self.loop
        at_ladder = any(
            abs(column * TILE + TILE / 2 - self.x) <= loop.grip for column, _ in self.touched("H")
        )
        over_ladder = self.on_ground and self.tile(int(self.x // TILE), round((self.y + TALL) / TILE)) == "H"
        holds = (at_ladder and (self.on_ladder or pad.climb != 0)) or (over_ladder and pad.climb > 0)
        self.on_ladder = holds and loop.climbs
        is_borne = self.on_ground or (self.on_ladder and loop.leaps)
        if is_borne:
            self.air_jumps = numbers.air_jumps
        is_pressed = pad.jump and (not self.held or (loop.jumps_while_held and is_borne))
        if is_pressed and (is_borne or (self.air_jumps and not self.on_ladder)):
            self.air_jumps -= not is_borne
            self.vy, self.on_ladder = -numbers.jump_speed * loop.jump, False
        elif self.held and not pad.jump and self.vy < 0 and numbers.jump_cut is not None:
            self.vy *= numbers.jump_cut
        self.held, before = pad.jump, self.vy
        if self.on_ladder:
            self.vy = before = pad.climb * numbers.climb_speed
        else:
            self.vy = min(self.vy + numbers.gravity * dt, numbers.max_fall_speed or math.inf)
        return before

    def run(self, distance):
        was_on_slope = self.on_ground and self.touched("/\\")
        self.x += distance
        if self.on_ground:
            self.y = min(self.y, self.slope_top() - TALL)
        for _, row in self.touched("#"):
            if was_on_slope and self.y + TALL - row * TILE <= WIDE + abs(distance):
                self.y = min(self.y, row * TILE - TALL)
        for column, _ in self.touched("#"):
            self.x = column * TILE - WIDE if column * TILE + TILE / 2 > self.x else (column + 1) * TILE + WIDE
            self.vx = 0.0

    def slope_top(self):
        """The height at which the slopes that it touches bear its feet."""
        tops = [math.inf]
        for column, row in self.touched("/\\"):
            up = self.x - column * TILE if self.tile(column, row) == "/" else (column + 1) * TILE - self.x
            tops.append((row + 1) * TILE - min(max(up + self.loop.foot, 0), TILE))
        return min(tops)

    def sink(self, distance, drops):
        loop, stood, self.on_ground = self.loop, self.on_ground and not self.on_ladder, False
        start, reach = self.y, distance
        if stood and distance >= 0:
            reach = max(distance, loop.sticks, 1 if loop.presses and distance == 0 else 0)
        pieces = math.ceil(abs(reach) / 8)
        for _ in range(pieces):
            feet, self.y = self.y + TALL, self.y + reach / pieces
            stops = [row for _, row in self.touched("#")]
            if distance >= 0 and not drops and not self.on_ladder:
                tops = [(c, r) for c, r in self.touched("H") if self.tile(c, r - 1) != "H"]
                stops += [r for _, r in self.touched("=") + tops if feet <= r * TILE + 1e-9]
            floor = min(self.slope_top(), min(stops, default=math.inf) * TILE if distance >= 0 else math.inf)
            if floor <= self.y + TALL:
                self.y = floor - TALL
                if distance >= 0:
                    self.on_ground, self.vy = True, 0.0
                return
            if stops:
                self.y, self.vy = (stops[0] + 1) * TILE + TALL, 0.0
                return
        self.y = start + (distance or min(reach, 1))
