cimport cython
from libc cimport math

from ...path cimport Path
from ..body.body cimport Body
from .cells cimport Cells
from .guide cimport Guide

cdef int NO_MOVE, IDLE, STEERED, GOING, QUEUED, SETTLED
cdef double NEVER, _ROUNDING, _DRIFT, _DRIFT_SHARE

@cython.final
cdef class Trip:
    # Those that every step reads come first, so that they share few cache lines.
    cdef public int mode, wasted
    cdef int swaps, steering, detours
    cdef public bint is_complete, is_cut, has_post, needs_path
    cdef readonly Guide guide
    cdef public Body target
    cdef public frozenset area
    cdef public double within, least, gained_at
    cdef double excused_at, record
    cdef public int plans

    cdef public int goal_cell, end, told
    cdef readonly int failed_plans
    cdef int rested_in
    cdef public bint is_asking, goes_round
    cdef bint is_end_taken
    cdef readonly bint is_doubtful
    cdef public double began, x, y, search_at
    cdef double detour_at, drift, way, detour_cost
    cdef public long long area_key
    cdef public Body kept_for

    cpdef start(self, int mode, double now)
    cdef bint has_range(self) noexcept
    cdef bint is_rival_of(self, Trip other) noexcept
    cdef int wish(self) noexcept
    @cython.locals(was_sound=bint, before=double, end=int)
    cpdef take_path(self, Cells cells, Path path, int cell, bint is_complete, double now)
    cpdef bint take_line(self, Cells cells, int cell, int end) except -1
    cpdef void lose_path(self) noexcept
    cpdef bint is_bound(self) noexcept
    cpdef void resume(self, double now) noexcept
    cpdef note_step(self, Cells cells, int cell)
    @cython.locals(cell=int, guide=Guide)
    cpdef bint aim_at(self, Cells cells, double x, double y) except -1
    cdef bint is_in_range(self, Cells cells, int cell) except -1
    @cython.locals(x=double, y=double)
    cdef double _gap(self, Cells cells, int cell) except -1.0
    cdef int _add_drift(self, Cells cells, double cost) except -1
