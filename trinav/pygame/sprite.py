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
#: In pixels: the longest side of a picture that is made for an agent.
_LARGEST_PICTURE = 2048


class AgentSprite(pygame.sprite.Sprite):
    """Its `update` puts its `rect` on its agent, and `kill` removes the agent from the world.

    Args:
        agent: What `World.add_agent` gave. If its `data` is None, that becomes this sprite.
        image: Its picture. By default that is the agent's disc or box.
        groups: The sprite groups to join.
        anchor: The point of the rect that lies on the agent, such as "midbottom" for a figure's feet.
        hitbox: A Rect in the image's pixels, which gives the agent its size and takes the place of `anchor`.

    Attributes:
        hitbox: Where that Rect is in the world, or None. If you change its size, the agent's follows.
    """

    image: pygame.Surface
    rect: pygame.Rect

    def __init__(
        self,
        agent: Agent,
        image: pygame.Surface | None = None,
        *groups: Any,
        anchor: str = "center",
        hitbox: Any = None,
    ) -> None:
        if not isinstance(agent, Agent):
            raise TypeError(f"agent must be a trinav.Agent, as world.add_agent() gives, not {agent!r}")
        if not isinstance(image, pygame.Surface | None):
            raise TypeError(
                f"image must be a pygame.Surface or None, and groups come after it; got {image!r}"
            )
        self.anchor = anchor
        self.hitbox = None if hitbox is None else _as_hitbox(hitbox)
        #: From the image's top left corner to the centre of its hitbox.
        self._offset = None if self.hitbox is None else self.hitbox.center
        if self.hitbox is not None:
            agent.size = self.hitbox.size
        image = _picture_of(agent) if image is None else image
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
        anchor = self._anchor
        if self._offset is not None and self.hitbox is not None:
            if self.hitbox.size != self.agent.size:
                self.agent.size = self.hitbox.size
                x, y = self.agent.position
            self.hitbox.center = (round(x), round(y))
            x, y, anchor = x - self._offset[0], y - self._offset[1], "topleft"
        # A Rect cuts fractions off, where an FRect keeps them.
        setattr(self.rect, anchor, (round(x), round(y)) if isinstance(self.rect, pygame.Rect) else (x, y))


def _as_hitbox(hitbox: Any) -> pygame.Rect:
    try:
        return pygame.Rect(hitbox)
    except TypeError:
        raise TypeError(f"hitbox must be a pygame.Rect, or (x, y, width, height), not {hitbox!r}") from None


def _picture_of(agent: Agent) -> pygame.Surface:
    if agent.size is None:
        return disc(min(max(round(agent.radius), 1), _LARGEST_PICTURE // 2), AGENT_COLOR).copy()
    image = pygame.Surface([min(max(round(side), 1), _LARGEST_PICTURE) for side in agent.size])
    image.fill(AGENT_COLOR)
    return image
