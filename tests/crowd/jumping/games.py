"""Physics loops as games write them, on levels of tiles. They share no code with trinav, and read only `controls`."""

import math
import random

from tests.ledges.levels import SIZE, TILE

SPEED = 160
WIDE, TALL = SIZE[0] / 2, SIZE[1] / 2
#: Each loop's numbers. `average` moves by the mean of a frame's two speeds; without it, gravity comes first.
LOOPS = {
    "euler": {},
    "verlet": {"average": True},
    "30 frames": {"frames": (1 / 30, 1 / 30)},
    "uneven": {"frames": (1 / 120, 1 / 30)},
    "acceleration": {"acceleration": 1200},
}


class Game:
    """One enemy, which is moved sideways and then up or down, and is pushed out of the tiles that it meets."""

    def __init__(
        self,
        rows,
        agent,
        frames=(1 / 60, 1 / 60),
        average=False,
        acceleration=None,
        whole=False,
        jump=1.0,
        leaps=True,
    ):
        self.rows, self.agent, self.numbers = rows, agent, agent.jumping
        self.frames, self.average, self.acceleration, self.whole, self.jump = (
            frames,
            average,
            acceleration,
            whole,
            jump,
        )
        self.leaps = leaps  # whether it can jump off a ladder
        self.x, self.y = agent.position
        self.vx = self.vy = 0.0
        self.on_ground, self.on_ladder, self.held, self.air_jumps = True, False, False, 0
        self.chance = random.Random(0)
        self.is_hurt = False

    def tile(self, column, row):
        if not 0 <= column < len(self.rows[0]):
            return "#"
        if row < 0:
            return "#" if self.rows[0][column] == "#" else " "
        return self.rows[row][column] if row < len(self.rows) else " "

    def touched(self, mark):
        columns = range(math.floor((self.x - WIDE + 1e-9) / TILE), math.ceil((self.x + WIDE - 1e-9) / TILE))
        rows = range(math.floor((self.y - TALL + 1e-9) / TILE), math.ceil((self.y + TALL - 1e-9) / TILE))
        return [(column, row) for column in columns for row in rows if self.tile(column, row) == mark]

    def frame(self, world):
        dt = self.chance.uniform(*self.frames)
        self.agent.position, self.agent.velocity = (self.x, self.y), (self.vx, self.vy)
        events = world.update(dt)
        self.press(self.agent.controls, dt)
        return dt, events

    def press(self, pad, dt):
        numbers, wanted = self.numbers, pad.move * SPEED
        change = math.inf if self.acceleration is None else self.acceleration * dt
        self.vx += min(max(wanted - self.vx, -change), change)
        at_ladder = any(abs(column * TILE + TILE / 2 - self.x) <= TILE / 2 for column, _ in self.touched("H"))
        over_ladder = self.on_ground and self.tile(int(self.x // TILE), round((self.y + TALL) / TILE)) == "H"
        self.on_ladder = (at_ladder and (self.on_ladder or pad.climb != 0)) or (over_ladder and pad.climb > 0)
        if self.on_ground or self.on_ladder:
            self.air_jumps = numbers.air_jumps
        if pad.jump and not self.held and (self.on_ground or self.on_ladder or self.air_jumps):
            self.air_jumps -= not (self.on_ground or self.on_ladder)
            can_jump = self.leaps or not self.on_ladder
            self.vy, self.on_ladder = -numbers.jump_speed * self.jump * can_jump, False
        elif self.held and not pad.jump and self.vy < 0 and numbers.jump_cut is not None:
            self.vy *= numbers.jump_cut
        self.held, before = pad.jump, self.vy
        self.vy = pad.climb * numbers.climb_speed if self.on_ladder else self.vy + numbers.gravity * dt
        self.x += self.cut(self.vx * dt)
        for column, _ in self.touched("#"):
            self.x = column * TILE - WIDE if column * TILE + TILE / 2 > self.x else (column + 1) * TILE + WIDE
            self.vx = 0.0
        self.sink(
            self.cut(((before + self.vy) / 2 if self.average and not self.on_ladder else self.vy) * dt),
            pad.drop,
        )
        self.is_hurt |= any(self.y + TALL > (row + 0.5) * TILE for _, row in self.touched("^"))

    def cut(self, distance):
        """As a pygame.Rect would. It goes on pressing on the ground."""
        return distance if not self.whole else math.floor(distance) if distance < 0 else int(distance)

    def sink(self, distance, drops):
        was_on_ground, self.on_ground = self.on_ground, False
        probe = 1.0 if self.whole and was_on_ground and distance == 0 and not self.on_ladder else 0.0
        pieces = math.ceil(abs(distance + probe) / 8)
        for _ in range(pieces):
            feet, self.y = self.y + TALL, self.y + (distance + probe) / pieces
            stops = self.touched("#")
            if distance >= 0 and not drops and not self.on_ladder:
                tops = [(c, r) for c, r in self.touched("H") if self.tile(c, r - 1) != "H"]
                stops += [(c, r) for c, r in self.touched("=") + tops if feet <= r * TILE + 1e-9]
            if stops:
                self.y = stops[0][1] * TILE - TALL if distance >= 0 else (stops[0][1] + 1) * TILE + TALL
                self.on_ground, self.vy = distance >= 0, 0.0
                return
        self.y = round(self.y) if self.whole else self.y
