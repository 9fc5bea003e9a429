"""Handle: what agents, obstacles, terrain and doors have in common."""

from __future__ import annotations

from typing import NoReturn


class Handle:
    """Something in a world that a game holds."""

    _id = ""

    @property
    def id(self) -> str:
        """What `World.find` knows it by. It is the same after a save and a load."""
        return self._id

    def __copy__(self) -> NoReturn:
        raise TypeError(f"{self!r} cannot be copied alone; use copy.deepcopy(), which copies its world too")
