cimport cython

from .flights cimport Flights
from .parts cimport Block, Ledge, Transit, new_transit
from .physique cimport Physique
from .space cimport Space
from .sweep cimport Sweep

cdef int SOLID, PLATFORM, RUNG, WALK, CLIMB, JUMP, FALL, DROP
cdef double NEVER, _NARROW

@cython.final
cdef class Departures:
    cdef Space _space
    cdef Physique _physique
    cdef Sweep _sweep
    cdef Flights _flights

    cdef long long work(self) noexcept
    cdef list from_air(self, double x, double y, double velocity, int air_jumps, bint is_wary)
    @cython.locals(other=Transit)
    cdef object retrace(self, Ledge ledge, Transit transit, double y, bint is_wary)
    @cython.locals(other=Ledge, is_dropped_from=bint, is_on_floor=bint)
    cdef list of(self, Ledge ledge, bint is_wary, bint keeps_notes)
    @cython.locals(brink=double)
    cdef _fall(self, Ledge ledge, double left_brink, double right_brink)
    cdef _drop(self, Ledge ledge, double left, double right)
    @cython.locals(transit=Transit)
    cdef list _landings(self, Ledge ledge)
    @cython.locals(ledge=Ledge)
    cdef _mark_floor(self, Ledge first, int side)
    @cython.locals(index=int, block=Block, other=Ledge, is_lowest=bint)
    cdef bint _add_climbs(self, Ledge rung, list transits) except -1
    @cython.locals(index=int, block=Block, other=Ledge)
    cdef bint _add_crossing(self, Ledge rung, double x, list transits) except -1
    cdef Transit _step(self, int gait, Ledge source, Ledge target, double seconds)
