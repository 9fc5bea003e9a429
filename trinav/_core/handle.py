"""Handle: what agents, obstacles, terrain and doors have in common."""

from __future__ import annotations

from typing import Any, NoReturn


class Handle:
    """Something in a world that a game holds."""

    _id = ""

    @property
    def id(self) -> str:
        """What `World.find` knows it by. It is the same after a save and a load."""
        return self._id

    def __setstate__(self, fields: dict[str, Any]) -> None:
        # The world is stored only so that it fills this object in. To keep it would make a reference cycle.
        vars(self).update({name: value for name, value in fields.items() if name != "_world"})

    def __copy__(self) -> NoReturn:
        raise TypeError(f"{self!r} cannot be copied alone; use copy.deepcopy(), which copies its world too")
