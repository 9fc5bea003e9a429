cimport cython
from libc cimport math

@cython.final
cdef class Waypoints:
    cdef double[::1] rows
    cdef readonly int last, last_link
    cdef readonly dict links
    cdef readonly double cost
    cdef readonly bint complete, whole
    cdef public double goal_x, goal_y

    cpdef double x(self, int index) noexcept
    cpdef double y(self, int index) noexcept
    cdef double left(self, int index) noexcept
    cdef bint is_link(self, int leg) noexcept
    cdef void end_at(self, int index, double x, double y) noexcept
    @cython.locals(index=int)
    cpdef list points_from(self, int first)
    @cython.locals(index=int, left=double)
    cdef void _measure(self) noexcept

cpdef double length(double x, double y) noexcept
