cimport cython

from ...geometry.polygon cimport Polygon, polygon_of
from ...scene.scene cimport Patch
from .occupancy cimport Occupancy
from .raster cimport Raster

cdef double _FORBIDDEN

@cython.final
cdef class TerrainMap:
    cdef object scene
    cdef Occupancy occupancy
    cdef Raster raster
    cdef frozenset barred, allowed
    cdef readonly int[::1] kinds
    cdef int[::1] counts, boxes
    cdef double[::1] costs
    cdef list names
    cdef set forbidden
    cdef long long repainted, version

    cdef int take_up(self, list removed, list added) except -1
    cdef int _learn_kind(self, int kind) except -1
    @cython.locals(kind=int)
    cdef bint _forbids(self, object patch) except -1
    cdef list _overlapping(self, object patch)
    @cython.locals(corner=int, column=int, row=int)
    cdef int _repaint_window(self) except -1
    cdef int _paint(self, Patch patch, int kind) except -1
    @cython.locals(at=Py_ssize_t, row=int, column=int, cell=int)
    cdef int _paint_band(self, int kind) except -1
    @cython.locals(at=int)
    cdef inline void _count(self, int kind, int column, int row) noexcept

@cython.locals(polygon=Polygon)
cdef Polygon _joined(list parts, tuple bounds)
