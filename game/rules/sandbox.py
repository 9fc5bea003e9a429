"""Sandbox: a crowd that wanders or comes when it is called, on ground that the player changes."""

import math
from functools import cache

import trinav

from .ground import Ground
from .play import News, Play
from .setting import Goal, Point, Setting, pace_on

BATCH = 500
#: A batch joins over several frames, so that no one frame is slow.
JOIN_PER_FRAME = 100
MOST_AGENTS = 10_000
FORMATIONS = ("box", "line", "loose", "keep")


class Sandbox(Play):
    """A level with nothing to win."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.crowd: list[trinav.Agent] = []
        #: Where the crowd was called to, or None while it wanders.
        self.meeting: Goal | None = None
        self._ground = cache(lambda name: Ground(self.world_of(name), setting.radius))
        #: Those that a click sends, in formation. With none, it calls everyone.
        self.group: list[trinav.Agent] = []
        self.formation = FORMATIONS[0]
        #: Whether a group's next order waits for those before it.
        self.queues = False
        #: Those that have been selected. They stand where they are sent, until everyone is called or scattered.
        self._posted: set[trinav.Agent] = set()
        room = setting.level.walkable.area / (16 * setting.size) ** 2
        self._joining = min(max(round(room / 40), 2), 80)

    @property
    def ground(self) -> Ground:
        """That of the player's map."""
        return self._ground(self.setting.name)

    @property
    def leader(self) -> trinav.Agent:
        return self.group[0] if self.group and self.group[0].map == self.thief.agent.map else super().leader

    def pace(self, point: Point) -> float:
        area = self.ground.area_at(point)
        return pace_on(area.cost) if area else super().pace(point)

    def speed_at(self, point: Point) -> float:
        return min(agent.speed for agent in self.group) if self.group else super().speed_at(point)

    def select(self, corner: Point, opposite: Point) -> None:
        """Makes a group of those in a box, who stop and wait for orders."""
        (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
        here = (agent for agent in self.crowd if agent.map == self.thief.agent.map)
        self.group = [a for a in here if left <= a.position[0] <= right and top <= a.position[1] <= bottom]
        self.group.sort(key=lambda agent: math.dist(agent.position, ((left + right) / 2, (top + bottom) / 2)))
        self._posted.update(self.group)
        for agent in self.group:
            agent.stop()

    def add_batch(self, count: int = BATCH) -> None:
        self._joining = min(self._joining + count, MOST_AGENTS - len(self.crowd))

    def send(self, goal: Point) -> None:
        if self.group:
            (self.atlas or self.world).move_group(
                self.group, self.meant_by(goal), self.formation, queue=self.queues
            )
            return
        super().send(goal)
        self._posted.clear()
        self.meeting = self.meant_by(goal)
        for agent in self.crowd:
            agent.go_to(self.meeting)

    def drag(self, goal: Point) -> None:
        if not self.group:
            super().drag(goal)

    def scatter(self) -> None:
        self.meeting, self.group = None, []
        self._posted.clear()
        for agent in self.crowd:
            self._wander(agent)

    def place_crate(self, point: Point) -> None:
        """Puts a crate on free floor, but not on the player. They line up, so that a row makes a wall."""
        side = self.barricades.side
        point = (round(point[0] / side) * side, round(point[1] / side) * side)
        is_clear = math.dist(point, self.thief.agent.position) > side + self.setting.radius
        if is_clear and self.world.navmesh(0).contains(point) and self.barricades.drop(point):
            self.news.append(News("crate", point))

    def dig(self, point: Point) -> None:
        if self.ground.dig(point):
            self.news.append(News("dig", point))

    def hear(self, event: trinav.Event) -> None:
        if event.kind not in ("link", "entered") and self.meeting is None and event.agent not in self._posted:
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
        agent.go_to(self.place(self._anywhere()))

    def _anywhere(self) -> Point:
        """A place to stand, on the player's island unless that is a small part of the floor."""
        island = self.mesh.island(self.thief.agent.position)
        for _ in range(12):
            place = self.mesh.random_point(self.rng)
            if self.mesh.island(place) == island:
                break
        return place
