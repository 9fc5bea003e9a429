"""The two triangulation libraries: distinct vertices and segments that do not cross in, every triangle out."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any, TypeAlias

import numpy as np

from ..._core.arguments import as_choice
from ..data.lattice import Array

#: Takes (n, 2) vertices and (k, 2) segments, and gives (m, 3) triangles with the inside left of each edge.
Triangulator: TypeAlias = Callable[[Array, Array], Array]


def choose_triangulator(name: str | None) -> Triangulator:
    """The one of that name or, for None, `triangle` where it is installed."""
    if name is not None:
        as_choice(name, "triangulator", ("triangle", "cdt"))
    if name == "cdt":
        return _with_cdt
    if find_spec("triangle") is None:
        if name == "triangle":
            raise ValueError('the package "triangle" is not installed; install it, or use triangulator="cdt"')
        return _with_cdt
    if _is_triangle_exact():
        return _with_triangle
    if name == "triangle":
        message = (
            "this build of triangle is not exact, so pythoncdt is used; compile it with -ffp-contract=off"
        )
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return _with_cdt


@cache
def _is_triangle_exact() -> bool:
    """Whether it sees that three far points are in line.

    Compilers for ARM fuse its multiplications and additions unless told not to. It then miscounts, and on
    some valid input ends the whole process.
    """
    import triangle

    in_line = np.array([(0, 0), (200_000_001, 150_000_007), (600_000_003, 450_000_021)], float)
    return "triangles" not in triangle.triangulate({"vertices": in_line}, "")


def _with_triangle(vertices: Array, segments: Array) -> Array:
    import triangle

    # p: keep the segments. c: fill the convex hull.
    result = triangle.triangulate({"vertices": vertices.astype(float), "segments": segments}, "pc")
    return np.asarray(result["triangles"])


def _with_cdt(vertices: Array, segments: Array) -> Array:
    import pythoncdt as cdt

    result = cdt.Triangulation(
        cdt.VertexInsertionOrder.AUTO, cdt.IntersectingConstraintEdges.NOT_ALLOWED, 0.0
    )
    buffers: Any = np.ascontiguousarray(vertices, float), np.ascontiguousarray(segments, np.uintc)
    result.insert_vertices(buffers[0])
    result.insert_edges(buffers[1])
    result.erase_super_triangle()
    return np.asarray(result.triangles_array()["vertices"])
