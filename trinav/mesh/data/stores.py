"""Stores: the memory behind a mesh's arrays. Each has room to spare, whose pages cost nothing until they are used."""

from __future__ import annotations

from collections.abc import Callable

from ..._core.buffers import zeros
from ..._core.job import Work
from .lattice import Array

#: A slice copies this many bytes, and a step is about this many.
_SLICE, _BYTES_A_STEP = 2**18, 2**10


def store_of(items: Array, count: int) -> Array:
    """One that begins with the items, and has room for half as many again as `count`."""
    store = zeros(count * 3 // 2, items.dtype)
    store[: len(items)] = items
    return store


def stores_in_slices(read: Callable[[], list[Array]]) -> Work[list[Array]]:
    """Stores of the arrays that `read` gives. Those may grow meanwhile; items that change are left to the caller."""
    lengths = [len(items) for items in read()]
    stores = []
    for index, length in enumerate(lengths):
        store = store_of(read()[index][:0], length)
        stride = _SLICE // store.itemsize
        for first in range(0, length, stride):
            end = min(first + stride, length)
            store[first:end] = read()[index][first:end]
            yield _SLICE // _BYTES_A_STEP
        stores.append(store)
    for index, items in enumerate(read()):
        if len(items) > len(stores[index]):
            stores[index] = store_of(items, len(items))
        stores[index][lengths[index] : len(items)] = items[lengths[index] :]
    return stores
