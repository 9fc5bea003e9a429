cimport cython

from .cells cimport Cells
from .others cimport Others
from .stepper cimport Stepper

cdef int NO_MOVE, BY_LINK, GOING, GO_ON, HOLD_BACK, BACK_OUT, NO_FORK, ANY, _LONGEST_LANE, _MOUTH
cdef double _LONGEST_WAIT, _HALTED, _BUSY

@cython.final
cdef class Lanes:
    cdef Stepper partner
    cdef int _exit, entrance
    cdef double time, _is_busy_until
    cdef Others _others

    @cython.locals(stop=int)
    cdef int _look_ahead(self, Stepper stepper) except -1
    cdef int _hold_back(self, Stepper stepper, int mouth, int cell) except -1
    cdef bint is_deadlocked(self, Stepper stepper, int cell) except -1
    cdef bint _has_oncoming_walker(self, Stepper stepper, int mouth, int cell) except -1
    cdef inline double _steps_since_gain(self, Stepper stepper) noexcept
    @cython.locals(side=int, cell=int, other=Stepper, is_behind=bint, may_push=bint)
    cdef int advise(self, Stepper stepper, int direction) except -1
    @cython.locals(cells=Cells, count=int, direction=int, other=int)
    cdef int _exits(self, Stepper stepper, int behind, int cell) except -1
    @cython.locals(mine=int, theirs=int, inside=int, is_along=bint, _=int)
    cdef bint _must_swap(self, Stepper pusher, Stepper other, int behind, int cell) except -1
    @cython.locals(_=int)
    cdef bint _has_room(self, Stepper stepper, int behind, int cell, int count) except -1
    @cython.locals(_=int)
    cdef bint _has_fork(self, Stepper stepper, int behind, int cell) except -1
    @cython.locals(_=int, onward=int)
    cdef bint _has_oncoming(self, Stepper stepper, int behind, int cell) except -1
