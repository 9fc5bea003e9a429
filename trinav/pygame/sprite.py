"""AgentSprite: a pygame sprite that goes where its agent goes."""

from __future__ import annotations

from typing import Any

import pygame

from ..crowd.agent import Agent
from .agents import AGENT_COLOR, disc

_ANCHORS = (
    *("topleft", "midtop", "topright"),
    *("midleft", "center", "midright"),
    *("bottomleft", "midbottom", "bottomright"),
)


class AgentSprite(pygame.sprite.Sprite):
    """Its `update` puts its `rect` on its agent, and `kill` removes the agent from the world.

    Args:
        agent: What `World.add_agent` gave. If its `data` is None, that becomes this sprite.
        image: Its picture. By default that is a disc of the agent's size.
        groups: The sprite groups to join.
        anchor: The point of the rect that lies on the agent, such as "midbottom" for a figure's feet.
    """

    image: pygame.Surface
    rect: pygame.Rect

    def __init__(
        self, agent: Agent, image: pygame.Surface | None = None, *groups: Any, anchor: str = "center"
    ) -> None:
        if not isinstance(agent, Agent):
            raise TypeError(f"agent must be a trinav.Agent, as world.add_agent() gives, not {agent!r}")
        if image is None:
            image = disc(min(max(round(agent.radius), 1), 1024), AGENT_COLOR).copy()
        elif not isinstance(image, pygame.Surface):
            raise TypeError(
                f"image must be a pygame.Surface or None, and groups come after it; got {image!r}"
            )
        self.anchor = anchor
        super().__init__()
        self.agent = agent
        self.image = image
        self.rect = image.get_rect()
        if agent.data is None:
            agent.data = self
        self._follow_agent()
        self.add(*groups)

    @property
    def anchor(self) -> str:
        """The point of `rect` that lies on the agent."""
        return self._anchor

    @anchor.setter
    def anchor(self, anchor: str) -> None:
        if anchor not in _ANCHORS:
            raise ValueError(f"anchor must be one of {', '.join(_ANCHORS)}, not {anchor!r}")
        self._anchor = anchor

    def update(self, *args: Any, **kwargs: Any) -> None:
        """Moves the rect to the agent. If the agent has been removed, the sprite leaves its groups."""
        if self.agent.removed:
            self.kill()
        else:
            self._follow_agent()

    def kill(self) -> None:
        """Leaves all groups, and removes the agent from its world."""
        self.agent.remove()
        super().kill()

    def _follow_agent(self) -> None:
        x, y = self.agent.position
        # A Rect cuts fractions off, where an FRect keeps them.
        setattr(
            self.rect, self._anchor, (round(x), round(y)) if isinstance(self.rect, pygame.Rect) else (x, y)
        )
