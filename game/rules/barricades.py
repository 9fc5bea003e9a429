"""Barricades: the doors that the player slams and the crates that they drop."""

import math

import shapely

import trinav

from .setting import Point, Setting

CRATE = 14
DOOR_REACH = 24


def crate_at(point: Point, side: float) -> list[Point]:
    """A square around a point."""
    return [
        (point[0] + x * side / 2, point[1] + y * side / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]


class Barricades:
    """Each holds for `seconds`, so that the player can never lock anyone in permanently."""

    def __init__(self, world: trinav.World, setting: Setting, seconds: float, crates: float) -> None:
        self.seconds = seconds
        self.side = CRATE * setting.size
        #: The seconds that each crate and each slammed door has left.
        self.crates: dict[trinav.Obstacle, float] = {}
        self.slammed: dict[str, float] = {}
        self._world, self._setting, self._stock = world, setting, crates

    @property
    def crates_left(self) -> float:
        return self._stock - len(self.crates)

    def door_near(self, point: Point) -> trinav.Door | None:
        """The nearest door that is close enough to use."""
        hand = shapely.Point(point)
        door = min(self._world.doors.values(), key=lambda door: door.shape.distance(hand), default=None)
        return door if door and door.shape.distance(hand) < DOOR_REACH * self._setting.size else None

    def toggle(self, door: trinav.Door) -> None:
        door.toggle()
        if door.is_open:
            self.slammed.pop(door.name, None)
        else:
            self.slammed[door.name] = self.seconds

    def forget_lost_doors(self) -> None:
        """For after the map has changed."""
        self.slammed = {name: left for name, left in self.slammed.items() if name in self._world.doors}

    def crate_under(self, point: Point) -> trinav.Obstacle | None:
        return next((crate for crate in self.crates if shapely.intersects_xy(crate.shape, *point)), None)

    def drop(self, point: Point) -> bool:
        """Puts a crate down, if there is one left."""
        if self.crates_left <= 0:
            return False
        self.crates[self._world.add_obstacle(crate_at(point, self.side))] = self.seconds
        return True

    def drop_beside(self, agent: trinav.Agent, angle: float) -> Point | None:
        """Puts a crate down just clear of the agent, and gives the place. There is none against a wall."""
        reach = agent.radius + self.side * 0.75
        x, y = agent.position
        place = (x + reach * math.cos(angle), y + reach * math.sin(angle))
        is_clear = self._world.navmesh().raycast(agent.position, place) is None
        return place if is_clear and self.drop(place) else None

    def take(self, crate: trinav.Obstacle) -> None:
        crate.remove()
        del self.crates[crate]

    def update(self, dt: float) -> None:
        for crate in list(self.crates):
            self.crates[crate] -= dt
            if self.crates[crate] <= 0:
                self.take(crate)
        for name in list(self.slammed):
            self.slammed[name] -= dt
            door = self._world.doors[name]
            if self.slammed[name] <= 0 or door.is_open:  # A guard may have unlocked it.
                door.open()
                del self.slammed[name]
