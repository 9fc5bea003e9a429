cimport cython

from ...ledges.field cimport Label
from ...ledges.parts cimport Ledge
from ..body.body cimport Body
from .chase cimport Chase
from .controller cimport Controller
from .physics cimport Physics
from .resting cimport Rest

cdef int RUNG, LADDER, AIR, ARRIVED, UNREACHABLE, STUCK, AT_LINK
cdef double NEVER, _OWN_SEARCH, _RETRY, _DETACHED

cdef class Navigator:
    cdef readonly Body body
    cdef readonly Physics physics
    cdef readonly Controller controller
    cdef readonly Rest rest
    cdef public Chase chase
    cdef public int news, told
    cdef public bint is_going, is_steered, is_crossing, is_passing, wants_way, is_asking, is_complete, has_given_up
    cdef public double within, end_y
    cdef double stalled, _end_x, _searches_at, _retries_at
    cdef bint _has_reconsidered
    cdef long long _field_count, _rested_at

    cpdef leave_spot(self)
    cpdef set_off(self, Chase chase, double within)
    cpdef halt(self)
    cpdef take_way(self, Label label, bint is_complete, double end_y)
    cpdef double remaining(self) except -1.0
    @cython.locals(is_last=bint)
    cdef double fly_on(self, double dt) except -2.0
    cdef double walk_on(self, double dt) except -2.0
    cdef give_up(self, bint is_stuck)
    @cython.locals(ledge=Ledge)
    cdef double _go_on(self, double dt) except -2.0
    cdef double _finish(self, Label label, double dt) except -2.0
    cdef double _stop_at(self, double x, double dt) except -2.0
    cdef bint _may_settle(self) noexcept
    cdef double _stay(self, double dt) except -2.0
    cdef _arrive(self)
    cdef _end(self, int news)
    cdef Ledge _ledge(self)
    cdef _heed_field(self, Chase chase)
    cdef bint _consult(self, Chase chase, Ledge ledge, double x) except -1
    @cython.locals(label=Label)
    cdef bint _avoids(self, Label first) except -1
