"""Heist: take every gem and reach the exit, without being caught."""

import math
from typing import Literal

import trinav

from .guard import BUILDS, Guard
from .play import News, Play
from .setting import Point, Setting

CRATES = 3
BARRICADE_SECONDS = 8
REACH = 12


class Heist(Play):
    """The rules for winning and losing."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting, BARRICADE_SECONDS, CRATES)
        maps = [setting.of(name) for name in setting.names]
        self.guards = [Guard(self, each, post) for each in maps for post in each.find(*BUILDS)]
        #: By the names of their maps.
        self.gems_in = {each.name: [gem.position for gem in each.find("gem")] for each in maps}
        self.exits_in = {each.name: [way_out.position for way_out in each.find("exit")] for each in maps}
        self.gem_count = self.gems_left
        self.alarms = 0
        self.outcome: Literal["won", "lost"] | None = None

    @property
    def gems(self) -> list[Point]:
        """Those in the thief's map."""
        return self.gems_in[self.setting.name]

    @property
    def exits(self) -> list[Point]:
        return self.exits_in[self.setting.name]

    @property
    def gems_left(self) -> int:
        return sum(map(len, self.gems_in.values()))

    @property
    def has_exit(self) -> bool:
        return any(self.exits_in.values())

    def drop_crate(self, toward: Point | None = None) -> None:
        """Drops a crate on the side of a point, or else behind the thief."""
        thief = self.thief.agent
        x, y = thief.position
        angle = math.atan2(toward[1] - y, toward[0] - x) if toward else math.radians(thief.heading + 180)
        if place := self.barricades.drop_beside(thief, angle):
            self.news.append(News("crate", place))

    def hear(self, event: trinav.Event) -> None:
        event.agent.data.hear(event)

    def update(self, dt: float) -> None:
        if self.outcome:
            return
        super().update(dt)
        thief, size = self.thief.agent, self.setting.size
        for gem in [gem for gem in self.gems if self._touches(gem, REACH * size)]:
            self.gems.remove(gem)
            self.news.append(News("gem", gem))
        for guard in self.guards:
            was_calm = guard.mood == "patrol"
            guard.update(dt, thief)
            if was_calm and guard.mood != "patrol":
                self.alarms += 1
            is_after_thief = guard.mood == "chase" and guard.agent.map == thief.map
            if is_after_thief and self._touches(guard.agent.position, guard.agent.radius + 6 * size):
                self.outcome = "lost"
        is_out = any(self._touches(place, REACH * size) for place in self.exits)
        if not self.gems_left and (is_out or (self.gem_count and not self.has_exit)):
            self.outcome = "won"
        if self.outcome:
            self.news.append(News(self.outcome, thief.position))

    def _touches(self, point: Point, reach: float) -> bool:
        position = self.thief.agent.position
        return math.dist(position, point) < reach and self.world.line_of_sight(position, point)
