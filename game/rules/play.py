"""Play: what the heist and the sandbox share, which is a world with the player in it."""

import contextlib
import math
import random
from functools import cache
from typing import NamedTuple

import shapely

import trinav

from .barricades import Barricades
from .setting import Goal, Point, Setting
from .thief import PORTAL_REACH, SPEED, Thief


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
        self.atlas = setting.atlas and trinav.Atlas.load(setting.atlas, setting.atlas.save())
        if self.atlas and setting.name:
            self.world = self.atlas[setting.name]
        else:
            self.world = trinav.World(setting.level, budget_ms=2, budget_steps=setting.budget_steps)
        self.mesh = self.world.navmesh(setting.radius)
        self.rng = random.Random(0)
        self.time = 0.0
        self.news: list[News] = []
        self.thief = Thief(self.world, setting, setting.start or self._roomy_place(self.mesh))
        self._barricades = cache(
            lambda name: Barricades(self.world_of(name), self.setting.of(name), barricade_seconds, crates)
        )
        self._visited = {setting.name}

    @property
    def barricades(self) -> Barricades:
        """Those of the player's map."""
        return self._barricades(self.setting.name)

    def world_of(self, name: str | None) -> trinav.World:
        return self.atlas[name] if self.atlas and name else self.world

    def place(self, point: Point) -> Goal:
        """A point of the player's map, as an agent in any map understands it."""
        return (self.setting.name, point) if self.setting.name else point

    def meant_by(self, point: Point) -> Goal:
        """A click on an exit means its far end. One off the floor means the highest storey that has floor there."""
        for near, far in self.setting.exits:
            if math.dist(near, point) < PORTAL_REACH * self.setting.size:
                return far
        for name in (self.setting.name, *reversed(self.setting.storeys)):
            if name and shapely.intersects_xy(self.setting.of(name).level.walkable, *point):
                return name, point
        return self.place(point)

    def can_change_to(self, setting: Setting) -> bool:
        """Whether the maps that were loaded again are still all there, and still suit the bodies in them."""
        new = setting.of(self.setting.name) if set(self.setting.names) <= set(setting.names) else None
        return new is not None and (new.radius, new.size) == (self.setting.radius, self.setting.size)

    def change_setting(self, setting: Setting) -> None:
        """Goes on with the same agents and crates on maps that were edited. The player's must have room for them."""
        setting = setting.of(self.setting.name)
        trinav.NavMesh(setting.level, setting.radius, wait=False).random_point(
            self.rng
        )  # raises if it has none
        if self.atlas and setting.atlas:
            _take_over_maps(self.atlas, setting.atlas)
        else:
            self.world.replace_level(setting.level)
        self.setting = self.thief.setting = setting
        for name in self._visited:
            self._barricades(name).forget_lost_doors()

    def skip_to_next_map(self) -> None:
        """Puts the player there, whether or not a way leads to it."""
        names = self.setting.names
        at = names.index(self.setting.name)
        for name in filter(None, names[at + 1 :] + names[:at]):
            with contextlib.suppress(ValueError):  # It has no room for the player.
                mesh = self.world_of(name).navmesh(self.setting.radius)
                self.thief.agent.place = name, self._roomy_place(mesh)
                self.thief.agent.stop()
                return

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
        self.thief.agent.go_to(self.meant_by(goal))

    def drag(self, goal: Point) -> None:
        """What holding the button does."""
        self.thief.agent.go_to(self.meant_by(goal))

    def use_method(self, method: str) -> None:
        """Changes how everyone's next path is found."""
        for agent in (self.atlas or self.world).agents:
            agent.method = method

    def use_door(self) -> None:
        if door := self.barricades.door_near(self.thief.agent.position):
            self.barricades.toggle(door)
            if not door.is_open:
                self.news.append(News("slam", door.shape.centroid.coords[0]))

    def update(self, dt: float) -> None:
        self.time += dt
        for name in self._visited:
            self._barricades(name).update(dt)
        before = self.thief.agent.position
        for event in (self.atlas or self.world).update(dt):
            if event.agent is self.thief.agent:
                self.thief.hear(event)
            else:
                self.hear(event)
        self.thief.update(self.pace(self.thief.agent.position))
        after = self.thief.agent.position
        if self.atlas and self.thief.agent.map != self.setting.name:
            self._enter(self.thief.agent.map)
        elif math.dist(before, after) > self.thief.agent.speed * dt + 24 * self.setting.size:
            self.news += [News("portal", before), News("portal", after)]

    def hear(self, event: trinav.Event) -> None:
        """Handles an event of any agent but the player."""

    def _enter(self, name: str | None) -> None:
        """From now on, `setting`, `world` and `mesh` are those of the player's new map."""
        self.setting = self.thief.setting = self.setting.of(name)
        self.world = self.world_of(name)
        self.mesh = self.world.navmesh(self.setting.radius)
        self._visited.add(name)

    def _roomy_place(self, mesh: trinav.NavMesh) -> Point:
        """Somewhere near the middle of what is probably the largest island."""
        places = [mesh.random_point(self.rng) for _ in range(64)]
        islands = [mesh.island(place) for place in places]
        largest = max(islands, key=islands.count)
        middle = mesh.level.walkable.centroid.coords[0]
        on_it = (place for place, island in zip(places, islands, strict=True) if island == largest)
        return min(on_it, key=lambda place: math.dist(place, middle))


def _take_over_maps(atlas: trinav.Atlas, loaded: trinav.Atlas) -> None:
    """Gives an atlas in play the levels, links and ramps of one that was loaded since."""
    for link in atlas.links:
        link.remove()
    for ramp in atlas.ramps:
        ramp.remove()
    for name, world in loaded.items():
        if name in atlas:
            atlas[name].replace_level(world.level)
        else:
            atlas.add(name, world.level)
    for link in loaded.links:
        atlas.add_link(link.a, link.b, link.cost, link.two_way, link.name)
    for ramp in loaded.ramps:
        atlas.add_ramp(*ramp.maps, ramp.shape)
