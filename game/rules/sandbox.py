"""Sandbox: a crowd that wanders or comes when it is called, among crates that the player places."""

import math

import trinav

from .play import News, Play
from .setting import Point, Setting

BATCH = 500
#: A batch joins over several frames, so that no one frame is slow.
JOIN_PER_FRAME = 100
MOST_AGENTS = 10_000


class Sandbox(Play):
    """A level with nothing to win."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.crowd: list[trinav.Agent] = []
        #: Where the crowd was called to, or None while it wanders.
        self.meeting: Point | None = None
        room = setting.level.walkable.area / (16 * setting.size) ** 2
        self._joining = min(max(round(room / 40), 2), 80)

    def change_setting(self, setting: Setting) -> None:
        """Goes on with the same crowd and crates on a map that was edited. It must have room for the player."""
        trinav.NavMesh(setting.level, setting.radius, wait=False).random_point(
            self.rng
        )  # raises if it has none
        self.world.replace_level(setting.level)
        self.setting = self.thief.setting = setting
        self.barricades.forget_lost_doors()

    def add_batch(self, count: int = BATCH) -> None:
        self._joining = min(self._joining + count, MOST_AGENTS - len(self.crowd))

    def send(self, goal: Point) -> None:
        super().send(goal)
        self.meeting = goal
        for agent in self.crowd:
            agent.go_to(goal)

    def scatter(self) -> None:
        self.meeting = None
        for agent in self.crowd:
            self._wander(agent)

    def place_crate(self, point: Point) -> None:
        """Puts a crate on free floor, but not on the player. They line up, so that a row makes a wall."""
        side = self.barricades.side
        point = (round(point[0] / side) * side, round(point[1] / side) * side)
        is_clear = math.dist(point, self.thief.agent.position) > side + self.setting.radius
        if is_clear and self.world.navmesh(0).contains(point) and self.barricades.drop(point):
            self.news.append(News("crate", point))

    def hear(self, event: trinav.Event) -> None:
        if event.kind != "link" and self.meeting is None:
            self._wander(event.agent)

    def update(self, dt: float) -> None:
        for _ in range(min(self._joining, JOIN_PER_FRAME)):
            self._joining -= 1
            self._join()
        super().update(dt)

    def _join(self) -> None:
        speed = self.rng.uniform(36, 60) * self.setting.size
        agent = self.world.add_agent(self._anywhere(), self.setting.radius, speed, self.thief.agent.method)
        self.crowd.append(agent)
        agent.go_to(self.meeting or self._anywhere())

    def _wander(self, agent: trinav.Agent) -> None:
        agent.go_to(self._anywhere())

    def _anywhere(self) -> Point:
        """A place to stand, on the player's island unless that is a small part of the floor."""
        island = self.mesh.island(self.thief.agent.position)
        for _ in range(12):
            place = self.mesh.random_point(self.rng)
            if self.mesh.island(place) == island:
                break
        return place
