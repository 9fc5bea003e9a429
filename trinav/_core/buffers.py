"""Flat arrays for the hot modules.

They are memoryviews because those serve both ways of running: compiled code indexes them as C arrays, and
interpreted code gets plain ints and floats from them, with no NumPy overflow rules.
"""

from __future__ import annotations

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike

Ints: TypeAlias = "memoryview[int]"
Floats: TypeAlias = "memoryview[float]"
_Item = TypeVar("_Item", int, float)

#: Most scratch arrays start empty, and many stay so. Sharing those leaves the garbage collector less to visit.
_EMPTY = {dtype: np.empty(0, dtype).data for dtype in (np.intc, np.float64, np.float32)}


def ints(count: int, fill: int = 0) -> Ints:
    """A new `int[::1]`."""
    return _filled(count, fill, np.intc)  # type: ignore[no-any-return]


def floats(count: int, fill: float = 0.0) -> Floats:
    """A new `double[::1]`."""
    return _filled(count, fill, np.float64)  # type: ignore[no-any-return]


def singles(count: int, fill: float = 0.0) -> Floats:
    """A new `float[::1]`. Read each item into a double before any sum, as interpreted code does."""
    return _filled(count, fill, np.float32)  # type: ignore[no-any-return]


def as_ints(values: ArrayLike, dtype: Any = np.intc) -> Ints:
    """A flat view of the values: `int[::1]`, or for example `long long[::1]` with `dtype=np.longlong`."""
    return np.ascontiguousarray(values, dtype).reshape(-1).data


def as_floats(values: ArrayLike) -> Floats:
    """A flat `double[::1]` view of the values."""
    view: Any = np.ascontiguousarray(values, np.float64).reshape(-1).data
    return view  # type: ignore[no-any-return]


def grown(old: memoryview[_Item], count: int, fill: float = 0) -> memoryview[_Item]:
    """The array itself if it has room for `count` items, or else a copy that is larger by half or more."""
    if count <= len(old):
        return old
    items = np.asarray(old)
    new = np.zeros(max(count, len(items) * 3 // 2), items.dtype)  # its pages cost nothing until they are used
    new[: len(items)] = items
    if fill:
        new[len(items) :] = fill
    view: Any = new.data
    return view  # type: ignore[no-any-return]


def _filled(count: int, fill: float, dtype: Any) -> Any:
    if not count:
        return _EMPTY[dtype]
    items = np.empty(count, dtype)
    items.fill(fill)
    return items.data
