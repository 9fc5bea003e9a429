"""Flat arrays for the hot modules.

Interpreted code gets memoryviews, whose items are plain ints and floats, with no NumPy overflow rules. Compiled code
gets the NumPy array, of which it makes its own view: a memoryview between the two would give the garbage collector two
more objects to visit. So index one only in a hot module, through a name that its .pxd declares.
"""

from __future__ import annotations

import mmap
import sys
import tracemalloc
from types import FunctionType
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints: TypeAlias = "memoryview[int]"
Floats: TypeAlias = "memoryview[float]"
_Item = TypeVar("_Item", int, float)
#: The fewest bytes of an array that is mapped by itself, and of one that has huge pages.
_MAPPED, _HUGE = 2**20, 2**22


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
    return _handed(np.ascontiguousarray(values, dtype).reshape(-1))  # type: ignore[no-any-return]


def as_floats(values: ArrayLike) -> Floats:
    """A flat `double[::1]` view of the values."""
    return _handed(np.ascontiguousarray(values, np.float64).reshape(-1))  # type: ignore[no-any-return]


def grown(old: memoryview[_Item], count: int, fill: float = 0) -> memoryview[_Item]:
    """The array itself if it has room for `count` items, or else a copy that is larger by half or more."""
    return old if count <= len(old) else _grown(old, count, fill, False)


def grown_sparse(old: memoryview[_Item], count: int) -> memoryview[_Item]:
    """As `grown`, for an array of which little may be used."""
    return old if count <= len(old) else _grown(old, count, 0, True)


def zeros(count: int, dtype: Any, is_sparse: bool = False) -> NDArray[Any]:
    """A NumPy array whose pages cost nothing until they are used.

    On Linux a large one is mapped by itself, since the C library would keep its memory after it is freed. It then has
    huge pages, as NumPy's do, unless it `is_sparse`: the first use of each takes up to 2 ms.
    """
    size = count * np.dtype(dtype).itemsize if count >= _MAPPED // 8 else 0
    if size < _MAPPED or sys.platform != "linux" or tracemalloc.is_tracing():  # which would not see it
        return np.zeros(count, dtype)
    pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    if size >= _HUGE and not is_sparse:
        try:  # noqa: SIM105
            pages.madvise(mmap.MADV_HUGEPAGE)
        except (AttributeError, OSError):  # the system has none
            pass
    return np.frombuffer(pages, dtype)


def _grown(old: Any, count: int, fill: float, is_sparse: bool) -> Any:
    items = np.asarray(old)
    new = zeros(max(count, len(items) * 3 // 2), items.dtype, is_sparse)
    new[: len(items)] = items
    if fill:
        new[len(items) :] = fill
    return _handed(new)


def _filled(count: int, fill: float, dtype: Any) -> Any:
    if not count:
        return _EMPTY[dtype]
    items = np.empty(count, dtype)
    items.fill(fill)
    return _handed(items)


def _handed(items: Any) -> Any:
    return items if IS_COMPILED else items.data


IS_COMPILED = not isinstance(ints, FunctionType)
_NO_INTS, _NO_FLOATS, _NO_SINGLES = np.empty(0, np.intc).data, np.empty(0).data, np.empty(0, np.float32).data
#: Most scratch arrays start empty, and many stay so. Compiled code shares these views, and makes none of its own.
_EMPTY = {np.intc: _NO_INTS, np.float64: _NO_FLOATS, np.float32: _NO_SINGLES}
