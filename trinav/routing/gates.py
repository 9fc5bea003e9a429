"""Gates: the ways from one map of an atlas to another."""

from __future__ import annotations

import weakref
from typing import Any, Protocol

from shapely.geometry.base import BaseGeometry

from .._core.arguments import as_number
from .._core.handle import Handle
from .._core.read_only import read_only
from ..features import as_text
from ..place import Place, as_place


class Keeper(Protocol):
    """The network that a gate is in."""

    lock: Any

    def switched(self) -> None: ...

    def remove_gate(self, gate: Gate) -> None: ...


class Gate(Handle):
    """What links and ramps share. Each is pickled as a plain value, which a copied atlas takes in again."""

    _keeper: weakref.ref[Keeper] | None = None
    _is_removed = False

    @property
    def removed(self) -> bool:
        """Whether `remove` has been called, or one of its maps was removed."""
        return self._is_removed

    def remove(self) -> None:
        """Takes it out of its atlas. A second call does nothing."""
        if not self._is_removed and (keeper := keeper_of(self)) is not None:
            with keeper.lock:
                keeper.remove_gate(self)
        self._is_removed = True

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_keeper"}


def keeper_of(gate: Gate) -> Keeper | None:
    """None if it is in no atlas."""
    return None if gate._keeper is None else gate._keeper()


def hand_to(gate: Gate, keeper: Keeper) -> None:
    """Only a network does this, as it takes the gate in."""
    gate._keeper = weakref.ref(keeper)


@read_only("a", "b", "cost", "two_way", "name", cure="remove it, and add another")
class AtlasLink(Gate):
    """A door, stairs or a teleport from the place `a` to the place `b`. `Atlas.add_link` makes one."""

    def __init__(self, a: Any, b: Any, cost: float, two_way: bool, name: str) -> None:
        self.a: Place = as_place(a, "a link's end a")
        self.b: Place = as_place(b, "a link's end b")
        self.cost = as_number(cost, "a link's cost", 0)
        self.two_way = bool(two_way)
        self.name = as_text(name, "a link's name")
        self._is_enabled = True

    @property
    def enabled(self) -> bool:
        """Whether routes may use it."""
        return self._is_enabled and not self.removed

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        if enabled and self.removed:
            raise ValueError("this link was removed; make another with atlas.add_link()")
        has_changed, self._is_enabled = bool(enabled) != self._is_enabled, bool(enabled)
        if has_changed and (keeper := keeper_of(self)) is not None:
            with keeper.lock:
                keeper.switched()

    def __repr__(self) -> str:
        name, arrow = f" {self.name!r}" if self.name else "", "<->" if self.two_way else "->"
        return f"<AtlasLink{name} {tuple(self.a)} {arrow} {tuple(self.b)}{'' if self.enabled else ', off'}>"


@read_only("maps", "shape", cure="remove it, and add another")
class Ramp(Gate):
    """Where one walks from one map into another with the same coordinates. `Atlas.add_ramp` makes one."""

    def __init__(self, maps: tuple[str, str], shape: BaseGeometry) -> None:
        self.maps = maps
        self.shape = shape

    def __repr__(self) -> str:
        left, top, right, bottom = self.shape.bounds
        where = f"{right - left:g} × {bottom - top:g} px at ({left:g}, {top:g})"
        return f"<Ramp {self.maps[0]!r} <-> {self.maps[1]!r}, {where}>"


def maps_of(gate: Gate) -> tuple[str, str]:
    """The names of the maps at its two ends."""
    if isinstance(gate, AtlasLink):
        return gate.a.map, gate.b.map
    assert isinstance(gate, Ramp)
    return gate.maps
