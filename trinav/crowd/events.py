"""Event: what `World.update` reports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ..features import Link
from .agent import Agent
from .ground import Kind


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened to an agent.

    Attributes:
        kind: "arrived", "unreachable", "stuck", "lost", "link" or "door".
        agent: To whom.
        link: The link that it reached, for the kind "link".
        door: The Door that it opened, for the kind "door".
    """

    kind: Kind
    agent: Agent
    link: Link | None = None
    door: Any = None
