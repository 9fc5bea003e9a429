cimport cython

from ...ledges.graph cimport Graph
from ...ledges.parts cimport Ledge

cdef double NEVER, _LOOKS
cdef int _PLACES

@cython.final
cdef class Spot:
    cdef public double x
    cdef double y, half_width
    cdef int layer
    cdef bint is_listed

@cython.final
cdef class Spots:
    cdef list _spots
    cdef int[::1] _taken
    cdef double allowance

    cpdef begin_frame(self, double dt)
    @cython.locals(number=int, place=int, best=int, fewest=int)
    cdef take(self, Spot spot, Graph graph, Ledge ledge, double x, int side)
    @cython.locals(other=Spot)
    cpdef bint is_free(self, Spot spot, Graph graph, double x, double y) except -1
    @cython.locals(other=Spot, place=int, first=int, kept=Py_ssize_t)
    cdef bint _count(self, Spot spot, double x, bint is_sloped, double half_height) except -1
