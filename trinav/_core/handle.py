"""Handle: what agents, obstacles, terrain and doors have in common."""

from __future__ import annotations

from typing import Any, NoReturn, TypeVar

_Thing = TypeVar("_Thing")
#: The key of a world in its scene's `shared`, by which a handle finds it to be pickled with it.
WORLD = "world"


class Handle:
    """Something in a world that a game holds."""

    _id = ""

    @property
    def id(self) -> str:
        """What `World.find` knows it by. It is the same after a save and a load."""
        return self._id

    @property
    def removed(self) -> bool:
        """Whether `remove` has been called."""
        raise NotImplementedError

    def __setstate__(self, fields: dict[str, Any]) -> None:
        # The world is stored only so that it fills this object in. To keep it would make a reference cycle.
        vars(self).update({name: value for name, value in fields.items() if name != "_world"})

    def __copy__(self) -> NoReturn:
        raise TypeError(f"{self!r} cannot be copied alone; use copy.deepcopy(), which copies its world too")


def blank(kind: type[_Thing]) -> _Thing:
    """An object that is not set up. Pickles name this function, so it stays here."""
    return object.__new__(kind)


def give_id(handle: Handle, its_id: str) -> None:
    """Only a world does this, as it takes the handle in."""
    handle._id = its_id
