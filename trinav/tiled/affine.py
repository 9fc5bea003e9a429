"""Affine transforms of the plane, with y down."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry


class Affine(NamedTuple):
    """Takes (u, v) to (a u + b v + x, c u + d v + y). `second @ first` does both."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    x: float = 0.0
    y: float = 0.0

    def __matmul__(self, first: Affine) -> Affine:
        a, b, c, d, _, _ = self
        return Affine(
            a * first.a + b * first.c,
            a * first.b + b * first.d,
            c * first.a + d * first.c,
            c * first.b + d * first.d,
            *self.point(first.x, first.y),
        )

    def point(self, u: float, v: float) -> tuple[float, float]:
        return self.a * u + self.b * v + self.x, self.c * u + self.d * v + self.y

    def points(self, points: ArrayLike) -> NDArray[np.float64]:
        """Moves an (n, 2) array. It avoids a matrix product, whose rounding differs between processors."""
        given = np.asarray(points, float).reshape(-1, 2)
        moved = np.empty(given.shape)
        moved[:, 0], moved[:, 1] = self.point(*given.T)
        return moved

    def shape(self, geometry: BaseGeometry) -> BaseGeometry:
        return geometry if self == IDENTITY else shapely.transform(geometry, self.points)


IDENTITY = Affine()
TRANSPOSE = Affine(0.0, 1.0, 1.0, 0.0)


def shift(x: float, y: float) -> Affine:
    """A translation."""
    return Affine(x=x, y=y)


def stretch(x: float, y: float) -> Affine:
    """A scaling about the origin."""
    return Affine(a=x, d=y)


def turn(degrees: float) -> Affine:
    """A clockwise rotation about the origin, which is exact for quarter turns."""
    angle = math.radians(degrees % 360)
    cos, sin = math.cos(angle), math.sin(angle)
    if degrees % 90 == 0:
        cos, sin = round(cos), round(sin)
    return Affine(cos, -sin, sin, cos)
