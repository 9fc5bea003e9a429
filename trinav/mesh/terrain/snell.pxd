cimport cython
from libc cimport math

cdef int X, Y, RUN, RISE, LOW, HIGH, WEIGHT, SHIFT, SLOPE, CURVE, MIXED, TRUST, MOVE, BEFORE, FIELDS, MOST_MOVES
cdef double LEAST_GAIN

@cython.final
cdef class SnellSolver:
    cdef double[::1] rows

    cdef int reserve(self, int count) except -1
    @cython.locals(passes=int)
    cdef int solve(self, int first, int last) noexcept
    cdef double _measure(self, int first, int last) noexcept
    @cython.locals(stays=bint)
    cdef double _plan(self, int first, int last) noexcept
    cdef void _move(self, int first, int last, double share) noexcept
    cdef inline double _place(self, int row, int axis) noexcept
