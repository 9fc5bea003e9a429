cimport cython
from libc cimport math

cdef int _TRIES
cdef double _EASED, _EASED_BY

@cython.final
cdef class HalfPlanes:
    cdef int capacity, count
    cdef double[::1] normal_x, normal_y, least
    cdef readonly double x, y
    cdef double _own_x, _own_y, _urgency

    cpdef void begin(self, double velocity_x, double velocity_y, double horizon) noexcept
    cpdef void add(self, double normal_x, double normal_y, double least) noexcept
    cpdef void avoid(
        self, double x, double y, double velocity_x, double velocity_y, double apart, double share
    ) noexcept
    @cython.locals(rule=int)
    cpdef bint allow(self, double x, double y) noexcept
    @cython.locals(rule=int, _=int)
    cpdef void solve(self, double wish_x, double wish_y, double speed) noexcept
    @cython.locals(rule=int, broken=bint)
    cdef inline bint _solve(self, double wish_x, double wish_y, double speed) noexcept
    @cython.locals(earlier=int)
    cdef inline bint _solve_on(self, int rule, double wish_x, double wish_y, double speed) noexcept
