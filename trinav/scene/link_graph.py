"""LinkGraph: the links that one body can use on a mesh or a grid, and the islands that they join."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from .._core.arguments import Point
from ..features import Link

_End = TypeVar("_End")


class Arc(NamedTuple, Generic[_End]):
    """One direction of a link, between the places where a body can stand at its ends."""

    link: Link
    entrance: _End
    exit: _End


class LinkGraph(Generic[_End]):
    """It holds until the next edit. `place` gives where a body stands at a point, or None."""

    def __init__(
        self, place: Callable[[Point], _End | None], islands_of: Callable[[_End], Iterable[int]]
    ) -> None:
        self.arcs: list[Arc[_End]] = []
        self._place = place
        self._islands_of = islands_of
        self._onward: dict[int, set[int]] | None = None  # for an island, those that its links lead to

    def add(self, link: Link) -> None:
        """Adds the link's arcs, if it is switched on and a body can stand at both its ends."""
        if link.enabled and (a := self._place(link.a)) and (b := self._place(link.b)):
            self.arcs += [Arc(link, a, b), Arc(link, b, a)] if link.two_way else [Arc(link, a, b)]

    def reachable(self, islands: set[int]) -> set[int]:
        """The islands that one can get to from these."""
        if self._onward is None:
            onward: dict[int, set[int]] = {}
            for arc in self.arcs:
                for island in self._islands_of(arc.entrance):
                    onward.setdefault(island, set()).update(self._islands_of(arc.exit))
            self._onward = onward
        return reachable_from(islands, self._onward)


def reachable_from(islands: set[int], onward: dict[int, set[int]]) -> set[int]:
    """Those islands, and all that they lead to. `onward` has the islands that are one link on from each."""
    found, waiting = set(islands), list(islands)
    while waiting:
        new = onward.get(waiting.pop(), found) - found
        found |= new
        waiting += new
    return found
