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
        self.guards = [Guard(self.world, setting, post) for post in setting.find(*BUILDS)]
        self.gems = [gem.position for gem in setting.find("gem")]
        self.gem_count = len(self.gems)
        self.exits = [way_out.position for way_out in setting.find("exit")]
        self.alarms = 0
        self.outcome: Literal["won", "lost"] | None = None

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
            if guard.mood == "chase" and self._touches(guard.agent.position, guard.agent.radius + 6 * size):
                self.outcome = "lost"
        is_out = any(self._touches(place, REACH * size) for place in self.exits)
        if not self.gems and (is_out or (self.gem_count and not self.exits)):
            self.outcome = "won"
        if self.outcome:
            self.news.append(News(self.outcome, thief.position))

    def _touches(self, point: Point, reach: float) -> bool:
        position = self.thief.agent.position
        return math.dist(position, point) < reach and self.world.line_of_sight(position, point)
