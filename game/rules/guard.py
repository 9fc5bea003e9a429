"""Guard: patrols, spots the thief, chases, searches, and returns to its patrol."""

import math
import random
from typing import Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

import trinav

from .play import Play
from .setting import Point, Setting, role_of


class Build(NamedTuple):
    """What a kind of guard can do, in pixels of art and seconds."""

    radius: float
    walk: float
    run: float
    sight: float
    #: Whether rough ground is nothing to them.
    wades: bool
    #: Whether they unlock the doors on their round. Nobody stops for keys during an alarm.
    has_keys: bool


BUILDS = {
    "guard": Build(5, 32, 68, 84, wades=False, has_keys=True),
    "brute": Build(11, 26, 76, 72, wades=True, has_keys=False),
}
#: The width of the cone of view, in degrees.
VIEW = 68
HEARING = 12
TURN_RATE = 6.0
STARTLED_FOR = 0.45
REMEMBERS_FOR = 1.0
#: How much longer a guard goes after a thief who has just left its map.
FOLLOWS_FOR = 3.0
LOOKS_ROUND_FOR = 1.2
PLACES_TO_SEARCH = 3


class Guard:
    """An agent with a field of view. It patrols the points of its map object, which may be a polyline."""

    def __init__(self, play: Play, setting: Setting, post: trinav.MapObject) -> None:
        self.kind = role_of(post)
        self.mood: Literal["patrol", "startled", "chase", "search"] = "patrol"
        self.facing = 0.0
        self._build = build = BUILDS[self.kind]
        self._play, self._setting = play, setting
        self._round = _round_of(post)
        self._rng = random.Random(post.id)
        self._last_seen = self._round[0]
        self._thief_map = setting.name
        self._places_left = 0
        #: Seconds until the guard does the next thing, or infinity while it is on its way somewhere.
        self._timer = math.inf
        self.sight = build.sight * setting.size
        self.agent = play.world_of(setting.name).add_agent(
            self._round[0],
            radius=build.radius * setting.size,
            method="funnel",
            data=self,
            # They shun portals, but use stairs and the doors to other maps.
            links=play.atlas is not None,
            terrain={t.name: 1 for t in setting.level.terrain if build.wades and t.cost < math.inf},
        )
        #: The floor that the guard can see.
        self.view = self._cone()
        self._patrol()

    @property
    def _world(self) -> trinav.World:
        return self._play.world_of(self.agent.map)

    def sees(self, point: Point) -> bool:
        """Whether a point is in the cone of view, or near enough to hear, with nothing in between."""
        here = self.agent.position
        if math.dist(here, point) < self.agent.radius + HEARING * self._setting.size:
            return self._world.line_of_sight(here, point)
        return bool(shapely.intersects_xy(self.view, *point))

    def hear(self, event: trinav.Event) -> None:
        """A guard that searches looks around, whether or not it reached its goal."""
        if self.mood == "search" and event.kind != "entered":
            self.agent.stop()
            self._timer = LOOKS_ROUND_FOR

    def update(self, dt: float, thief: trinav.Agent) -> None:
        self._timer -= dt
        self._look(dt)
        self.view = self._cone()
        if self.mood == "chase" and thief.map != self._thief_map:
            self._timer += FOLLOWS_FOR
        self._thief_map = thief.map
        if self.mood == "chase" and self._timer > REMEMBERS_FOR and thief.map == self.agent.map:
            self._last_seen = thief.position
        if thief.map == self.agent.map and self.sees(thief.position):
            self._last_seen = thief.position
            if self.mood == "patrol":
                self.mood, self._timer = "startled", STARTLED_FOR
                self.agent.stop()
                self.agent.opens = ()
            elif self.mood != "startled":
                self._chase(thief)
        if self._timer <= 0:
            self._move_on(thief)
        speed = {"chase": self._build.run, "search": self._build.run * 0.7}.get(self.mood, self._build.walk)
        pace = 1 if self._build.wades else self._setting.of(self.agent.map).pace(self.agent.position)
        self.agent.speed = speed * pace * self._setting.size

    def _chase(self, thief: trinav.Agent) -> None:
        if self.mood != "chase":
            self.agent.follow(thief, stopping_distance=0)
        self.mood, self._timer = "chase", REMEMBERS_FOR

    def _move_on(self, thief: trinav.Agent) -> None:
        self._timer = math.inf
        if self.mood == "startled":
            self._chase(thief)
        elif self.mood == "chase":
            self.mood, self._places_left = "search", PLACES_TO_SEARCH - 1
            self.agent.go_to(self._last_seen)
        elif self.mood == "search" and self._places_left:
            self._places_left -= 1
            x, y = (value + self._rng.uniform(-0.6, 0.6) * self.sight for value in self._last_seen)
            self.agent.go_to((x, y))
        else:
            self._patrol()

    def _patrol(self) -> None:
        """Takes up the round at the point after the nearest."""
        nearest = min(self._round, key=lambda point: math.dist(point, self.agent.position))
        first = self._round.index(nearest) + 1
        self.mood, self.agent.opens = "patrol", self._build.has_keys or ()
        home, points = self._setting.name, self._round[first:] + self._round[:first]
        self.agent.patrol([(home, point) if home else point for point in points], pause=LOOKS_ROUND_FOR)

    def _cone(self) -> BaseGeometry:
        return self._world.visible_area(self.agent.position, self.sight, math.degrees(self.facing), VIEW)

    def _look(self, dt: float) -> None:
        if self.mood in ("startled", "chase"):
            turn = self._turn_toward(self._last_seen)
        elif self.agent.state != "moving":
            turn = 1.1 * dt
        else:
            turn = math.remainder(math.radians(self.agent.heading) - self.facing, math.tau)
        self.facing += min(max(turn, -TURN_RATE * dt), TURN_RATE * dt)

    def _turn_toward(self, point: Point) -> float:
        x, y = self.agent.position
        return math.remainder(math.atan2(point[1] - y, point[0] - x) - self.facing, math.tau)


def _round_of(post: trinav.MapObject) -> list[Point]:
    if isinstance(post.shape, shapely.LineString):
        return [(x, y) for x, y in post.shape.coords]
    return [post.position]
