cimport cython

from .cells cimport Cells
from .stepper cimport Stepper

cdef int NO_MOVE, BY_LINK, GOING, GO_ON, HOLD_BACK, BACK_OUT, _LONGEST_LANE

@cython.final
cdef class Lanes:
    cdef Stepper partner
    cdef int _exit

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
