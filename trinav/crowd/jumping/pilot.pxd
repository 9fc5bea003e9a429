cimport cython

from ...ledges.course cimport Stage
from ...ledges.field cimport Label
from ...ledges.graph cimport Graph
from ...ledges.parts cimport Ledge
from ..body.body cimport Body
from .chase cimport Chase
from .controller cimport Controller
from .physics cimport Physics
from .spots cimport Spot, Spots

cdef int RUNG, GROUND, LADDER, AIR, ARRIVED, UNREACHABLE, STUCK, AT_LINK, FELL_OUT, _MOST_STEPS, _FREE_STEPS
cdef double NEVER, _SHORT_STEP, _PATIENCE, _OWN_SEARCH, _DETACHED

@cython.final
cdef class Pilot:
    cdef readonly Body body
    cdef readonly Physics physics
    cdef readonly Controller controller
    cdef readonly Spot spot
    cdef public Chase chase
    cdef public object jumper
    cdef public int news, told
    cdef public bint is_out, is_placed, is_going, is_steered, is_crossing, is_passing, wants_way, is_asking
    cdef public bint is_complete, has_given_up, is_reported
    cdef public double within, end_y, push_x, push_y, push_time
    cdef public dict failures
    cdef public frozenset avoided
    cdef Spots _spots
    cdef double _last_x, _last_y, _last_speed, _last_dt, _stalled, _end_x, _searches_at
    cdef long long _field_count, _rested_at
    cdef bint _is_resting

    @cython.locals(old=Controller)
    cpdef stand_on(self, Graph graph)
    cpdef lose_footing(self)
    cpdef leave_spot(self)
    cpdef set_off(self, Chase chase, double within)
    cpdef halt(self)
    cpdef take_way(self, Label label, bint is_complete, double end_y)
    cpdef double remaining(self) except -1.0
    @cython.locals(count=int)
    cdef advance(self, double dt)
    cdef _observe(self, double dt)
    cdef double _push(self, double dt) except -2.0
    @cython.locals(is_last=bint)
    cdef double _decide(self, double dt) except -2.0
    @cython.locals(ledge=Ledge)
    cdef double _go_on(self, double dt) except -2.0
    cdef double _finish(self, Label label, double dt) except -2.0
    cdef double _stop_at(self, double x, double dt) except -2.0
    cdef bint _may_settle(self) noexcept
    @cython.locals(side=int)
    cdef _take_spot(self, double x, bint may_move)
    cdef double _rest(self, double dt) except -2.0
    cdef _arrive(self)
    cdef _end(self, int news)
    cdef Ledge _ledge(self)
    cdef _heed_field(self, Chase chase)
    cdef bint _consult(self, Chase chase, Ledge ledge, double x) except -1
    @cython.locals(label=Label)
    cdef bint _avoids(self, Label first) except -1
    cdef _note_failure(self)
    cdef double _get_out(self, double dt) except -2.0
    cdef double _steer(self, double dt) except -2.0
    @cython.locals(from_x=double, from_y=double, is_trying=bint)
    cdef _sum_up(self, double dt)
    cdef _give_up(self)

@cython.locals(
    pilot=Pilot, stage=Stage, ledge=Ledge, left=double, top=double, right=double, bottom=double, is_disturbed=bint,
    box_left=double, box_top=double, box_right=double, box_bottom=double,
)
cpdef list disturbed_by(list pilots, list boxes)
@cython.locals(pilot=Pilot)
cpdef list advance_all(list pilots, double dt)
