"""The islands that links join."""

from __future__ import annotations


def reachable_from(islands: set[int], onward: dict[int, set[int]]) -> set[int]:
    """Those islands, and all that they lead to. `onward` has the islands that are one link on from each."""
    found, waiting = set(islands), list(islands)
    while waiting:
        new = onward.get(waiting.pop(), found) - found
        found |= new
        waiting += new
    return found
