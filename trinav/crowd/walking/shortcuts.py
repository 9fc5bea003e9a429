"""Shortcuts: the links that beat walking in a straight line. Where there are none, a clear line needs no search."""

from __future__ import annotations

import math

from ...features import Link
from ..ground import Ground


class Shortcuts:
    """It keeps up with the ground's links."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._links: tuple[Link, ...] = ()
        self._found: list[tuple[float, ...]] = []

    def all(self) -> list[tuple[float, ...]]:
        """ax, ay, bx, by and the cost of each."""
        links = self._ground.scene.links_on
        if links is not self._links:
            self._links = links
            self._found = [
                (*each.a, *each.b, each.cost) for each in links if each.cost < math.dist(each.a, each.b)
            ]
        return self._found
