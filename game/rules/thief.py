"""Thief: the player's body, sent by clicks or steered by keys."""

import math

import trinav

from .setting import Point, Setting

SPEED = 80
PORTAL_REACH = 7
#: An exit may be drawn in the wall, so it is used from farther off.
EXIT_REACH = 15


class Thief:
    """An agent that terrain slows, and that also uses a portal when it is steered onto one."""

    def __init__(self, world: trinav.World, setting: Setting, start: Point) -> None:
        self.agent = world.add_agent(
            start, setting.radius, SPEED * setting.size, "funnel", avoidance=False, priority=1000
        )
        self.setting = setting
        self._is_on_portal = True
        self._direction = (0.0, 0.0)

    def steer(self, across: float, down: float) -> None:
        """Walks in a direction, sliding along walls. With no direction, a walk to a click goes on."""
        self._direction = across, down
        if length := math.hypot(across, down):
            self.agent.steer((across / length * self.agent.speed, down / length * self.agent.speed))
        elif self.agent.state == "steered":
            self.agent.stop()

    def update(self, pace: float) -> None:
        self.agent.speed = SPEED * self.setting.size * pace
        if beyond := self._exit_ahead():
            self.agent.place = beyond
        far_end = self._far_end()
        if far_end and not self._is_on_portal and self.agent.state in ("idle", "steered"):
            self.agent.position = far_end
            self._is_on_portal = True
        elif not far_end:
            self._is_on_portal = False

    def hear(self, event: trinav.Event) -> None:
        if event.kind == "link":
            self._is_on_portal = True

    def _exit_ahead(self) -> trinav.Place | None:
        """The far end of an exit that the thief is steered straight at."""
        (x, y), (across, down) = self.agent.position, self._direction
        for (to_x, to_y), far in self.setting.exits if self.agent.map == self.setting.name else ():
            distance = math.hypot(to_x - x, to_y - y)
            ahead = (to_x - x) * across + (to_y - y) * down
            if (
                ahead > 0.75 * distance * math.hypot(across, down)
                and distance < EXIT_REACH * self.setting.size
            ):
                return far
        return None

    def _far_end(self) -> Point | None:
        """The far end of the portal that the thief stands on."""
        for link in self.setting.level.links:
            for near, far in [(link.a, link.b), (link.b, link.a)][: 1 + link.two_way]:
                if math.dist(near, self.agent.position) < PORTAL_REACH * self.setting.size:
                    return far
        return None
