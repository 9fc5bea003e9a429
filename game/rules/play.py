"""Play: what the heist and the sandbox share, which is a world with the player in it."""

import math
import random
from typing import NamedTuple

import trinav

from .barricades import Barricades
from .setting import Point, Setting
from .thief import SPEED, Thief


class News(NamedTuple):
    """Something that just happened, for which the screen shows an effect."""

    kind: str
    point: Point


class Play:
    """One run of a level. Starting again means making a new one."""

    def __init__(
        self, setting: Setting, barricade_seconds: float = math.inf, crates: float = math.inf
    ) -> None:
        self.setting = setting
        # With no `radii`, even a huge map starts at once, and is indexed in the budget that searches leave.
        self.world = trinav.World(setting.level, budget_ms=2, budget_steps=setting.budget_steps)
        self.mesh = self.world.navmesh(setting.radius)
        self.rng = random.Random(0)
        self.time = 0.0
        self.news: list[News] = []
        starts = setting.find("player", "start")
        start = starts[0].position if starts else self._roomy_place()
        self.thief = Thief(self.world, setting, start)
        self.barricades = Barricades(self.world, setting, barricade_seconds, crates)

    @property
    def leader(self) -> trinav.Agent:
        """Who a click sends, and so where the compared paths start."""
        return self.thief.agent

    def pace(self, point: Point) -> float:
        """How fast the player walks at a point, where 1 is plain ground."""
        return self.setting.pace(point)

    def speed_at(self, point: Point) -> float:
        """The leader's speed, if it were at a point."""
        return SPEED * self.setting.size * self.pace(point)

    def send(self, goal: Point) -> None:
        """What a click does."""
        self.thief.agent.go_to(goal)

    def drag(self, goal: Point) -> None:
        """What holding the button does."""
        self.thief.agent.go_to(goal)

    def use_method(self, method: str) -> None:
        """Changes how everyone's next path is found."""
        for agent in self.world.agents:
            agent.method = method

    def use_door(self) -> None:
        if door := self.barricades.door_near(self.thief.agent.position):
            self.barricades.toggle(door)
            if not door.is_open:
                self.news.append(News("slam", door.shape.centroid.coords[0]))

    def update(self, dt: float) -> None:
        self.time += dt
        self.barricades.update(dt)
        before = self.thief.agent.position
        for event in self.world.update(dt):
            if event.agent is self.thief.agent:
                self.thief.hear(event)
            else:
                self.hear(event)
        self.thief.update(self.pace(self.thief.agent.position))
        after = self.thief.agent.position
        if math.dist(before, after) > self.thief.agent.speed * dt + 24 * self.setting.size:
            self.news += [News("portal", before), News("portal", after)]

    def hear(self, event: trinav.Event) -> None:
        """Handles an event of any agent but the player."""

    def _roomy_place(self) -> Point:
        """Somewhere near the middle of what is probably the largest island."""
        places = [self.mesh.random_point(self.rng) for _ in range(64)]
        islands = [self.mesh.island(place) for place in places]
        largest = max(islands, key=islands.count)
        middle = self.setting.level.walkable.centroid.coords[0]
        on_it = (place for place, island in zip(places, islands, strict=True) if island == largest)
        return min(on_it, key=lambda place: math.dist(place, middle))
