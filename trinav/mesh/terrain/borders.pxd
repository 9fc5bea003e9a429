cimport cython

from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport Triangulation
from ..query.polyline cimport Polyline

cdef double ON_BORDER

@cython.final
cdef class Borders:
    cdef FilteredMesh filtered
    cdef Triangulation mesh

    @cython.locals(edge=int)
    cdef int corner_at(self, int triangle, long long x, long long y) noexcept
    @cython.locals(edge=int)
    cdef int border_at(self, int triangle, long long x, long long y) noexcept
    cdef int add_point(self, Polyline polyline, int triangle, long long x, long long y) except -1
    cdef bint is_border(self, int edge) noexcept
    cdef bint passes(self, int edge, long long x, long long y) noexcept
