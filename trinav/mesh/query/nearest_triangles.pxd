cimport cython
from libc cimport math

from ..._core.heap cimport Heap
from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport Triangulation

@cython.final
cdef class NearestTriangles:
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef double x, y, distance
    cdef int edge
    cdef bint _through_walls
    cdef Heap _rim
    cdef int[::1] _visit
    cdef int _number

    cdef int begin(self, double x, double y, int triangle, bint through_walls) except -1
    cdef int next_triangle(self, double limit) except -2
    cdef int next_open(self, double limit) except -2
    cdef double share_of(self, int edge) noexcept
    cdef bint has_reached(self, int triangle) noexcept
    cdef bint is_spent(self) noexcept
    @cython.locals(edge=int)
    cdef double farthest(self, int triangle) noexcept
    @cython.locals(edge=int)
    cdef int _enter(self, int triangle) except -1
