"""Thief: the player's body, sent by clicks or steered by keys."""

import math

import trinav

from .setting import Point, Setting

SPEED = 80
PORTAL_REACH = 7


class Thief:
    """An agent that terrain slows, and that also uses a portal when it is steered onto one."""

    def __init__(self, world: trinav.World, setting: Setting, start: Point) -> None:
        self.agent = world.add_agent(
            start, setting.radius, SPEED * setting.size, "funnel", avoidance=False, priority=1000
        )
        self.setting = setting
        self._is_on_portal = True

    def steer(self, across: float, down: float) -> None:
        """Walks in a direction, sliding along walls. With no direction, a walk to a click goes on."""
        if length := math.hypot(across, down):
            self.agent.steer((across / length * self.agent.speed, down / length * self.agent.speed))
        elif self.agent.state == "steered":
            self.agent.stop()

    def update(self, pace: float) -> None:
        self.agent.speed = SPEED * self.setting.size * pace
        far_end = self._far_end()
        if far_end and not self._is_on_portal and self.agent.state in ("idle", "steered"):
            self.agent.position = far_end
            self._is_on_portal = True
        elif not far_end:
            self._is_on_portal = False

    def hear(self, event: trinav.Event) -> None:
        if event.kind == "link":
            self._is_on_portal = True

    def _far_end(self) -> Point | None:
        """The far end of the portal that the thief stands on."""
        for link in self.setting.level.links:
            for near, far in [(link.a, link.b), (link.b, link.a)][: 1 + link.two_way]:
                if math.dist(near, self.agent.position) < PORTAL_REACH * self.setting.size:
                    return far
        return None
