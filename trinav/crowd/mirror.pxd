cimport cython
from libc cimport math

from .body.body cimport Body
from .body.route cimport length

cdef double _DENIED, _EXACT, _ROUNDING, _SAME, _NOT_SHORT, _LONGEST_SLIDE

@cython.final
cdef class Axis:
    cdef int index
    cdef double start, end, reported, wish, went, placed, shift

    cdef bint is_denied(self) noexcept
    cdef bint is_held_back(self) noexcept
    cdef void send(self, bint is_whole) noexcept
    cdef void place(self, double side) noexcept

@cython.final
cdef class Slide:
    cdef Axis _pressed, _free
    cdef double _sign, _way, _middle, _reach, _allowance

    cdef bint goes_on(self) noexcept
    @cython.locals(gap=double, most=double)
    cdef send(self, object mover, object goal, bint is_whole)
    cdef void _turn_back(self) noexcept
    cdef _choose_way(self, object mover)

@cython.final
cdef class Mirror:
    cdef object _clock, _velocity
    cdef long long _frame
    cdef Axis _x, _y
    cdef bint _has_report, _is_whole, _has_fractions
    cdef Slide _slide

    @cython.locals(body=Body, dt=double, rate=double, is_in_step=bint)
    cpdef object velocity(self, object mover)
    @cython.locals(body=Body, is_near=bint)
    cpdef object place(self, object mover, object point)
    cdef Slide _new_slide(self)

cdef double _snapped(double value, bint is_whole) noexcept
