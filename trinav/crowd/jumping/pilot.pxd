cimport cython

from ...ledges.course cimport Stage
from ...ledges.graph cimport Graph
from ...ledges.parts cimport Ledge
from .controller cimport Controller
from .handling cimport Handling
from .navigator cimport Navigator
from .physics cimport Physics
from .rehearsal cimport Rehearsal

cdef int GROUND, LADDER, AIR, FELL_OUT, _MOST_STEPS, _FREE_STEPS
cdef double NEVER, _SHORT_STEP, _TICK, _MOVE_PATIENCE, _TURNED, _PATIENCE

@cython.final
cdef class Pilot(Navigator):
    cdef public object jumper
    cdef public bint is_out, is_placed, is_reported
    cdef public double push_x, push_y, push_time
    cdef Rehearsal _rehearsal
    cdef double _last_x, _last_y, _last_dt, _off_ledge

    @cython.locals(old=Controller)
    cpdef stand_on(self, Graph graph)
    cpdef lose_footing(self)
    @cython.locals(count=int, ticks=int)
    cdef advance(self, double dt)
    cdef _hear_buttons(self)
    cdef bint _observe(self, double dt) except -1
    cdef _read_buttons(self, double dt, bint is_unbroken)
    cdef double _push(self, double dt) except -2.0
    cdef double _decide(self, double dt) except -2.0
    cdef double _get_out(self, double dt) except -2.0
    cdef double _steer(self, double dt) except -2.0
    @cython.locals(from_x=double, from_y=double, is_trying=bint)
    cdef _sum_up(self, double dt)

@cython.locals(
    pilot=Pilot, stage=Stage, ledge=Ledge, left=double, top=double, right=double, bottom=double, is_disturbed=bint,
    box_left=double, box_top=double, box_right=double, box_bottom=double,
)
cpdef list disturbed_by(list pilots, list boxes)
@cython.locals(pilot=Pilot)
cpdef list advance_all(list pilots, double dt)
