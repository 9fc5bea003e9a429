"""Traces the outline of a grid of cells."""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry


def outline(inside: NDArray[np.bool_]) -> BaseGeometry:
    """The area of the true cells, where `inside[y, x]` covers the square from (x, y) to (x + 1, y + 1)."""
    padded = np.pad(inside, 1)
    # The sign tells which side is inside, so that a run ends where two cells touch at a corner.
    across = np.diff(padded.view(np.int8), axis=0)[:, 1:-1]
    down = np.diff(padded.view(np.int8), axis=1)[1:-1].T
    segments = np.concatenate([_runs(across), _runs(down)[:, :, ::-1]])
    faces = shapely.get_parts(shapely.polygonize(shapely.linestrings(segments.astype(float))))
    cells = shapely.get_coordinates(shapely.point_on_surface(faces)).astype(int)
    return shapely.MultiPolygon(list(faces[inside[cells[:, 1], cells[:, 0]]]))


def _runs(steps: NDArray[Any]) -> NDArray[Any]:
    """The runs of equal, non-zero values in each row, as segments ((from, row), (to, row))."""
    padded = np.pad(steps, ((0, 0), (1, 1)))
    changes = padded[:, 1:] != padded[:, :-1]
    rows, firsts = np.nonzero(changes & (padded[:, 1:] != 0))
    lasts = np.nonzero(changes & (padded[:, :-1] != 0))[1]
    return np.stack([firsts, rows, lasts, rows], axis=1).reshape(-1, 2, 2)
