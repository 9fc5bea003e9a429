"""Event: what `World.update` reports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ..features import Link
from ..routing.gates import AtlasLink
from .agent import Agent
from .ground import Kind


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened to an agent.

    Attributes:
        kind: "arrived", "unreachable", "stuck", "lost", "entered", "link" or "door".
        agent: To whom.
        link: The link that it reached, for the kind "link"; or the one that it came through, for "entered".
        door: The Door that it opened, for the kind "door".
    """

    kind: Kind
    agent: Agent
    link: Link | AtlasLink | None = None
    door: Any = None
