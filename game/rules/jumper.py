"""Jumper: a body in a side view, whose numbers the player changes, and the ledges that it can reach."""

from dataclasses import replace

import trinav

from .setting import Point, Setting

#: The usual body suits tiles of this height, and grows with the map's.
TILE, SIZE, SPEED = 32, (16, 26), 160
#: Each press changes a number by this factor, up to this many times either way.
STEP, MOST_STEPS = 1.08, 16
MOST_AIR_JUMPS = 2


class Jumper:
    """It raises ValueError if the body can stand nowhere."""

    def __init__(self, setting: Setting, steps: dict[str, int] | None = None, air_jumps: int = 0) -> None:
        self.setting = setting
        self.world = trinav.World(setting.level, budget_steps=setting.budget_steps)
        self.time = 0.0
        #: How often each number has been raised.
        self.steps = steps or {"speed": 0, "jump_speed": 0, "gravity": 0}
        self._scale = (setting.level.tile_size or (TILE, TILE))[1] / TILE
        self.size = (SIZE[0] * self._scale, SIZE[1] * self._scale)
        self.jumping = trinav.Jumping(air_jumps=air_jumps)
        self._renew()
        self.agent = self.world.add_agent(
            self._start(), speed=self.speed, size=self.size, jumping=self.jumping, opens=True
        )
        self._marked_from = self.agent.position
        self._mark(self._marked_from)

    def change(self, name: str, by: int) -> None:
        """Raises or lowers "speed", "jump_speed" or "gravity"."""
        self.steps[name] = min(max(self.steps[name] + by, -MOST_STEPS), MOST_STEPS)
        self._apply()

    def next_air_jumps(self) -> None:
        self.jumping = replace(self.jumping, air_jumps=(self.jumping.air_jumps + 1) % (MOST_AIR_JUMPS + 1))
        self._apply()

    def put(self, point: Point) -> None:
        """Stands the body on the ground under a point, if there is any."""
        if place := self.ledges.ground_under(point):
            self.agent.stop()
            self.agent.position = place
            self._mark(place)

    def update(self, dt: float) -> None:
        self.time += dt
        if self.world.update(dt):
            self._mark(self.agent.position)
        if self.agent.position[1] > self.setting.level.bounds[3]:
            self.put(self._marked_from)

    def _renew(self) -> None:
        usual = trinav.Jumping()
        factors = {name: self._scale * STEP**count for name, count in self.steps.items()}
        self.speed = SPEED * factors["speed"]
        self.jumping = replace(
            self.jumping,
            gravity=usual.gravity * factors["gravity"],
            jump_speed=usual.jump_speed * factors["jump_speed"],
            climb_speed=usual.climb_speed * self._scale,
        )
        self.ledges = self.world.ledges(self.size, self.speed, self.jumping, opens=True)
        self.floors = self.ledges.floors()

    def _apply(self) -> None:
        self._renew()
        self.agent.speed, self.agent.jumping = self.speed, self.jumping
        self._mark(self.agent.position)

    def _mark(self, point: Point) -> None:
        """Finds the ledges that cannot be reached from a place, and those with no way back to it."""
        self._marked_from = point = self.ledges.ground_under(point) or self._marked_from
        self.unreachable, self.traps = self.ledges.unreachable(point), self.ledges.traps(point)

    def _start(self) -> Point:
        points = [self.setting.start] if self.setting.start else []
        for line in sorted(self.floors, key=lambda line: -line.length):
            x, y = line.interpolate(0.5, normalized=True).coords[0]
            points.append((x, y - self.size[1] / 2))
        if place := next(filter(None, map(self.ledges.ground_under, points)), None):
            return place
        raise ValueError("the body can stand nowhere in this side view")
