"""Event: what `World.update` reports."""

from __future__ import annotations

from dataclasses import dataclass

from ..features import Link
from .agent import Agent
from .director import Kind


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened to an agent.

    Attributes:
        kind: "arrived", "unreachable", "stuck" or "link".
        agent: To whom.
        link: The link that it reached, for the kind "link".
    """

    kind: Kind
    agent: Agent
    link: Link | None = None
