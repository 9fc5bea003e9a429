cimport cython

from ..._core.stack cimport Stack
from ...grid.cells.cell_layout cimport CellLayout
from ..body.body cimport Body
from .board cimport Board
from .cells cimport Cells
from .guide cimport Guide
from .trip cimport Trip

cdef int NO_MOVE, BY_LINK, IDLE, STEERED, GOING, AT_DOOR, JAMMED, _MOST_PLANS, _MOST_OUSTINGS, _HOLDER, _LEAVER
cdef list _NO_CELLS
cdef double NEVER, _LAG, _BACK_OFF

@cython.final
cdef class Stepper:
    # Those that every step reads come first, so that they share few cache lines.
    cdef readonly int cell, origin, direction, exit, number, parts
    cdef public int news
    cdef readonly bint is_buried
    cdef public bint is_paused
    cdef bint is_listed, is_stirred, was_halted, is_waiting, is_asked_aside
    cdef readonly Body body
    cdef readonly Trip trip
    cdef readonly Guide guide
    cdef readonly Cells cells
    cdef readonly Board board
    cdef public list forced
    cdef public object jam
    cdef public Body yields_to
    cdef list _moving
    cdef readonly double share, end_x, end_y, run, rise, length
    cdef public double push_speed
    cdef double spare, checked_at
    cdef long long chosen, finished, queued

    cdef readonly double rank
    cdef readonly int wanted
    cdef int lane, failed_presses
    cdef public list script
    cdef double jam_at, yielded_at, yield_ends, presses_until, barred_at, barred_since, cornered_x, cornered_y
    cdef readonly CellLayout layout
    cdef readonly tuple door_step
    cdef Stack _footprint

    cdef int look_for_door(self) except -1
    @cython.locals(member=Stepper)
    cdef Stepper holder(self, int cell)
    @cython.locals(member=Stepper)
    cdef Stepper leaver(self, int cell)
    cdef int part(self, int cell, int index) noexcept
    @cython.locals(index=int, member=Stepper)
    cpdef Stepper other_in(self, int cell)
    cpdef bint has_room(self, Cells cells, Board board, int cell) except -1
    cpdef bint is_unheld(self, Cells cells, Board board, int cell) except -1
    @cython.locals(index=int, slot=int)
    cdef bint _is_unmarked(self, Cells cells, Board board, int cell, bint is_strict) except -1
    @cython.locals(index=int, other_index=int, count=int)
    cdef int overlap(self, int cell, Stepper other, int other_cell) noexcept
    @cython.locals(index=int, visitors=list)
    cdef bint is_booked(self, int cell) except -1
    cpdef bint would_cross(self, int direction) noexcept
    cdef inline bint _steps_between(self, int start, int end) noexcept
    @cython.locals(index=int, slot=int)
    cdef inline void _mark(self, int cell, int role, int old, int new) noexcept
    cpdef stand(self, Cells cells, Board board, int cell)
    cpdef bury(self, Cells cells, Board board, int cell)
    @cython.locals(cell=int)
    cpdef lift(self)
    cpdef bint has_footing(self) except -1
    cpdef int present_cell(self) noexcept
    cpdef int anchor(self) noexcept
    cpdef double speed(self) noexcept
    cpdef double step_time(self) noexcept
    cdef double fetch(self) noexcept
    cdef bint can_step(self) noexcept
    cdef inline bint is_held(self) noexcept
    cpdef int begin_step(self, int direction) except -1
    @cython.locals(visitors=list)
    cdef _follow_script(self)
    cdef bint call_for_plan(self, double now) noexcept
    cpdef leave_jam(self, double jam_at, bint has_failed)
    cpdef resume_step(self, int origin, double share)
    cdef inline int _set_out(self, int origin, int direction) except -1
    cpdef void set_share(self, double share) noexcept
    cdef int end_step(self) except -1
    @cython.locals(index=int, leader=Stepper, most=double)
    cdef double most_share(self) except -2.0
    cdef int come_to_rest(self) except -1
    @cython.locals(last=Stepper, behind=Stepper, each=Stepper)
    cdef bint turn_back(self) except -1
    cpdef hold_exit(self, int cell)
    cdef int wish(self) except -2
    cpdef bint stands_firm(self, Stepper pusher) except -1
