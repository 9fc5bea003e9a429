"""Writes an agent's `data`: all of it that is plain, with a mark in the place of each thing that is not."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any

from .plain_data import DEEPEST, SCALARS, NotPlainError, Unsaved, write_collection, write_value

#: Each kind of collection, and the plain type that holds its items.
_PLAIN_TYPES = {Mapping: dict, list: list, deque: list, tuple: tuple, set: set, frozenset: frozenset}
_MOST_LISTED = 5


class DataWriter:
    """It serves one save. `name_of` gives the name of one of the game's own objects, or None."""

    def __init__(self, name_of: Callable[[Any], str | None]) -> None:
        self._name_of = name_of
        #: Each kind of loss, with the first agent that had it.
        self._losses: dict[str, str] = {}
        self._agent_id = ""
        #: The collections that are being written, and those in a cycle, which are written only once.
        self._entered: set[int] = set()
        self._cycles = 0

    def write(self, agent: Any) -> Any:
        data = agent.data
        if type(data) in SCALARS:
            return data
        if (name := self._name_of(data)) is not None:
            return {"object": name}
        if _is_owner(data, agent):
            return None
        self._agent_id = agent.id
        self._entered.clear()
        return self._write(data, 0)

    def warning(self) -> str | None:
        """What was not saved as it is, if anything."""
        if not self._losses:
            return None
        listed = [f"{loss} ({agent_id})" for loss, agent_id in self._losses.items()]
        more = f", and {len(listed) - _MOST_LISTED} more" if len(listed) > _MOST_LISTED else ""
        return (
            f"some of the agents' data is not plain: {', '.join(listed[:_MOST_LISTED])}{more}. The rest is saved. "
            'To keep an object, give it a name, as in save(objects={"name": it}), and pass the same to load()'
        )

    def _write(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind in SCALARS:
            return value
        plain = next((plain for each, plain in _PLAIN_TYPES.items() if issubclass(kind, each)), None)
        if plain is None:
            try:
                return write_value(value, self._name_of)
            except NotPlainError:
                return self._leave_out(value._kind if kind is Unsaved else kind.__name__)
        if kind is not plain and kind is not MappingProxyType:
            if (name := self._name_of(value)) is not None:
                return {"object": name}
            self._losses.setdefault(f"a {kind.__name__} is saved as a {plain.__name__}", self._agent_id)
        if id(value) in self._entered or depth >= DEEPEST:
            self._cycles += 1
            return self._leave_out(f"{kind.__name__} inside itself or too deep")
        self._entered.add(id(value))
        cycles = self._cycles
        written = write_collection(plain, value, lambda item: self._write(item, depth + 1))
        if cycles == self._cycles:
            self._entered.remove(id(value))
        return written

    def _leave_out(self, kind: str) -> dict[str, str]:
        self._losses.setdefault(f"a {kind} is left out", self._agent_id)
        return {"unsaved": kind}


def _is_owner(data: Any, agent: Any) -> bool:
    """Whether it is the game's own object for the agent, which the game makes anew after a load."""
    is_sprite = any(kind.__name__ == "Sprite" for kind in type(data).__mro__)
    return is_sprite or any(field is agent for field in getattr(data, "__dict__", {}).values())
