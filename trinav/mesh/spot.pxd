cimport cython
from libc cimport math

from .ground cimport Ground
from .ripple cimport Ripple
from .triangulation cimport Triangulation, following

cdef double HAIR

@cython.final
cdef class Spot:
    cdef Ground ground
    cdef Triangulation mesh
    cdef Ripple _ripple
    cdef readonly tuple point
    cdef readonly long long x, y
    cdef readonly int triangle
    cdef bint strictly_inside

    cpdef bint put(self, tuple point) except -1
    cdef bint settle(self, double pixel_x, double pixel_y, int hint) except -1
    cdef int start_ripple(self, Ripple ripple, bint through_walls) except -1
    cdef int put_nearest_on(self, int edge, Ripple ripple) except -1
    cdef int touching(self) except -1
    @cython.locals(edge=int)
    cdef bint is_on_vertex(self) noexcept
    cpdef set islands(self)
    cpdef bint is_joined_to(self, Spot other) except -1
    @cython.locals(x=cython.longlong, y=cython.longlong, corner=int, stride=double)
    cdef void _enter(self, int edge, double share) noexcept
