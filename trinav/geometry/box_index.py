"""BoxIndex: a changing set of shapes that can be looked up by place."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from .parts import Bounds


class _Bounded(Protocol):
    @property
    def bounds(self) -> Bounds: ...


_Shape = TypeVar("_Shape", bound=_Bounded)


def boxes_meeting(boxes: NDArray[Any], probes: NDArray[Any]) -> NDArray[Any]:
    """The rows of `boxes` that meet any of `probes`, in order. Each row is (left, top, right, bottom)."""
    if len(boxes) * len(probes) > 200_000:
        return np.unique(shapely.STRtree(shapely.box(*probes.T)).query(shapely.box(*boxes.T))[0])
    left, top, right, bottom = probes.T[:, :, None]
    meets = (boxes[:, 0] <= right) & (boxes[:, 1] <= bottom) & (boxes[:, 2] >= left) & (boxes[:, 3] >= top)
    return np.flatnonzero(meets.any(axis=0))


class BoxIndex(Generic[_Shape]):
    """Shapes under int keys, which can be looked up by place."""

    def __init__(self) -> None:
        self._rows: dict[int, int] = {}
        self._entries: list[tuple[int, _Shape]] = []
        self._bounds = np.empty((16, 4))  # a row for each entry

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[_Shape]:
        """In the order of their keys."""
        return (shape for _, shape in sorted(self._entries, key=lambda entry: entry[0]))

    def __contains__(self, key: int) -> bool:
        return key in self._rows

    def add(self, key: int, shape: _Shape) -> None:
        row = self._rows[key] = len(self._entries)
        if row == len(self._bounds):
            self._bounds = np.vstack([self._bounds, self._bounds])
        self._entries.append((key, shape))
        self._bounds[row] = shape.bounds

    def pop(self, key: int) -> _Shape:
        row = self._rows.pop(key)
        shape = self._entries[row][1]
        last = self._entries.pop()
        if row < len(self._entries):
            self._entries[row] = last
            self._rows[last[0]] = row
            self._bounds[row] = self._bounds[len(self._entries)]
        return shape

    def items(self) -> list[tuple[int, _Shape]]:
        return list(self._entries)

    def copy(self) -> BoxIndex[_Shape]:
        other: BoxIndex[_Shape] = BoxIndex()
        other._rows, other._entries, other._bounds = dict(self._rows), self.items(), self._bounds.copy()
        return other

    def near(self, bounds: ArrayLike) -> list[_Shape]:
        """The shapes whose bounding boxes meet one box, or any of a (k, 4) array of boxes."""
        if not self._entries:
            return []
        rows = boxes_meeting(self._bounds[: len(self._entries)], np.reshape(bounds, (-1, 4)))
        return [self._entries[row][1] for row in rows]
