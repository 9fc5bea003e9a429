cimport cython
from libc cimport math

from ..heap cimport Heap
from .ground cimport Ground
from .triangulation cimport Triangulation

@cython.final
cdef class Ripple:
    cdef Ground ground
    cdef Triangulation mesh
    cdef double x, y, distance
    cdef int edge
    cdef bint _through_walls
    cdef Heap _rim
    cdef int[::1] _visit
    cdef int _number

    cdef int begin(self, double x, double y, int triangle, bint through_walls) except -1
    cdef int spread(self, double limit) except -2
    cdef int spread_to_floor(self, double limit) except -2
    cdef double share_of(self, int edge) noexcept
    cdef bint has_reached(self, int triangle) noexcept
    cdef bint is_spent(self) noexcept
    @cython.locals(edge=int)
    cdef double farthest(self, int triangle) noexcept
    @cython.locals(edge=int)
    cdef int _enter(self, int triangle) except -1
