cimport cython
from libc cimport math

@cython.final
cdef class Spacing:
    cdef double _distance
    cdef dict _cells

    @cython.locals(points=list, x=cython.longlong, y=cython.longlong)
    cpdef list within(self, object point, int cells)
    @cython.locals(index=int, others=list, other_x=double, other_y=double)
    cpdef bint is_free(self, double x, double y) except -1
    @cython.locals(line=cython.longlong)
    cdef inline long long _line(self, double coordinate) noexcept
