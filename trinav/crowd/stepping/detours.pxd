cimport cython

from ..._core.heap cimport Heap
from ..._core.stack cimport Stack
from ..body.body cimport Body
from .cells cimport Cells
from .guide cimport Guide
from .stepper cimport Stepper
from .others cimport Others

cdef int BY_LINK, FOUND, AS_NEAR_AS_CAN_BE, SHUT_IN, TOO_FAR, _REACH, _MOST_CELLS, _MOST_AT_GOAL, _SIDE
cdef int STANDING, _MIDDLE, _MOST_WORK, _PUSHES_IN_VAIN
cdef double NEVER, _WALK, _HELD

@cython.final
cdef class Detours:
    cdef int work, _search
    cdef Others _others
    cdef Heap _heap
    cdef int[::1] _marks, _entries, _offsets
    cdef double[::1] _costs

    @cython.locals(index=int)
    cdef bint is_taken(self, Stepper stepper, int cell) except -1
    cpdef bint keeps_out(self, Stepper other, Stepper stepper) except -1
    @cython.locals(
        guide=Guide, cells=Cells, join=int, is_crowded=bint, best=int, least=double, is_cramped=bint,
        cell=int, _=int,
    )
    cdef int go_round(self, Stepper stepper, bint is_behind_rival, bint may_search) except -1
    @cython.locals(stop=int, cell=int, direction=int, is_taken=bint)
    cdef int _first_free_stop(self, Stepper stepper) except -1
    cdef bint has_time(self) noexcept
    @cython.locals(best=int, least=double, cell=int, cost=double, _=int)
    cdef bint find_refuge(self, Stepper stepper, Body walker) except -1
    cdef int _begin(self) except -1
    cdef inline int _cell(self, Stepper stepper, int place) noexcept
    cdef inline bint _is_inside(self, int place) noexcept
    cdef int _next(self) noexcept
    @cython.locals(direction=int, onward=int, other=int)
    cdef int _expand(self, Stepper stepper, int place, int cell, int aim) except -1
    cdef inline int _reach(self, int place, int direction, double cost, double estimate) except -1
    @cython.locals(index=int, other=int)
    cdef int _trace(self, Stepper stepper, int place) except -1
    cdef int _lead_to(self, Stepper stepper, int place, int stop) except -1
