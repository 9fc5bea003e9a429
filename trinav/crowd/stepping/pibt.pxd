cimport cython

from .cells cimport Cells
from .guide cimport Guide
from .lanes cimport Lanes
from .stepper cimport Stepper
from .trip cimport Trip
from .others cimport Others

cdef int NO_MOVE, BY_LINK, AT_LINK, STEERED, GOING, GO_ON, HOLD_BACK, BACK_OUT, _LONGEST_PUSH, TIRED, NO_FORK, _LONGEST_QUEUE
cdef int ANY, STANDING, FIRM
cdef double _HELD, _IN_THE_WAY, _SLOW, _CLEARING, _ROUNDING

@cython.final
cdef class Pibt:
    cdef long long tick, _seed
    cdef Others _others
    cdef Lanes _lanes
    cdef int[::1] _options
    cdef double[::1] _scores

    cdef bint step_freely(self, Stepper stepper, int wish) except -1
    cdef int stand_aside(self, Stepper stepper) except -1
    cdef void begin_tick(self, double time) noexcept
    cdef inline void _queue_up(self, Stepper stepper, int lane) noexcept
    cdef inline bint _is_in_queue_behind(self, Stepper stepper, Stepper other) noexcept
    cdef bint _follow_script(self, Stepper stepper, int wish, int depth) except -1
    @cython.locals(cell=int)
    cdef bint lead(self, Stepper stepper, int wish) except -1
    @cython.locals(may_swap=bint, advice=int)
    cdef bint _give_way(self, Stepper stepper, Stepper pusher, int depth) except -1
    @cython.locals(partner=Stepper, here=int, is_ready=bint)
    cdef bint _back_out(self, Stepper stepper, int wish, Stepper pusher, int depth) except -1
    cdef int _check_end(self, Stepper stepper) except -1
    @cython.locals(
        cells=Cells, guide=Guide, trip=Trip, count=int, direction=int, cell=int, left=double, rest=double,
        stays_in=bint, is_still_in=bint, is_on_detour=bint, is_nearer=bint, moves=int, wish=int,
    )
    cdef int _rank(self, Stepper stepper, Stepper pusher, int depth, bint is_backing) except -1
    @cython.locals(x=double, y=double, run=double, rise=double)
    cdef bint _edges_out(self, Stepper stepper, int cell, Stepper pusher) except -1
    cdef inline double _penalty(self, Stepper stepper, Stepper pusher, int cell) except -1.0
    @cython.locals(slot=int)
    cdef inline void _insert(self, int first, int count, int direction, double score) noexcept
    @cython.locals(slot=int)
    cdef bint _try_each(self, Stepper stepper, int count, int depth) except -1
    @cython.locals(is_tired=bint)
    cdef bint _try(self, Stepper stepper, int direction, int depth) except -1
    @cython.locals(other=Stepper)
    cdef bint _clear(self, Stepper stepper, int cell, int depth) except -1
    @cython.locals(presses=bint)
    cdef inline bint _is_barred(self, Stepper stepper, int direction) except -1
    cdef inline bint _is_free(self, Stepper stepper, int direction) except -1
    cdef inline bint _is_clear(self, Stepper stepper, int direction) except -1
    cdef inline bint _follows_slower(self, Stepper stepper, int cell) except -1
    @cython.locals(cells=Cells, far=int, cell=int, direction=int, is_taken=bint, stays=bint, is_open=bint)
    cdef bint _take_link(self, Stepper stepper) except -1
    cdef bint _can_come_out(self, Stepper stepper, int cell) except -1
