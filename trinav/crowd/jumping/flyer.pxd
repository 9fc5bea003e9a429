cimport cython

from ...ledges.course cimport Stage, course_of
from ...ledges.field cimport Field, Label
from ...ledges.parts cimport Ledge, Transit
from ...ledges.physique cimport Physique
from ..body.body cimport Body
from .handling cimport Handling
from .physics cimport Pad, Physics
from .rehearsal cimport Rehearsal, Steering
from .run_up cimport fall_side

cdef int RUNG, JUMP, FALL, DROP, PRESS, RELEASE, LADDER, AIR, _LOOK_AHEAD
cdef int _NO_SKILL, _JUMP, _LEAP, _DROP
cdef double NEVER, _FREE_STEP, _RECOVERY, _LAUNCH, _SHORTEST_PRESS, _MISSED_PRESS

cdef class Flyer:
    cdef readonly Physics physics
    cdef Body body
    cdef Physique physique
    cdef readonly Pad pad
    cdef public Label label
    cdef readonly Stage stage
    cdef readonly Transit transit, attempt
    cdef readonly Ledge target
    cdef public double aim_x, aim_y, frame
    cdef readonly Handling handling
    cdef readonly Rehearsal rehearsal
    cdef Steering steering
    cdef public object failures
    cdef int _presses, _skill
    cdef bint has_failed, _must_press, _is_launching, _has_left, _is_gamble, _has_grabbed, _is_cut
    cdef double _launched_at, _presses_at, _launch_x, _launch_y, _launch_by, _recovers_at, _drop_to, _fall_speed

    cpdef release(self)
    cdef double tolerance(self) noexcept
    cdef double fly(self, double dt) except? -2.0
    cdef bint is_flying(self) except -1
    cdef _find_cause(self)
    cpdef end_flight(self, bint has_failed)
    @cython.locals(ledge=Ledge)
    cdef save_itself(self, Field field, double dt)
    @cython.locals(best=Transit, transit=Transit, least=double, ledge=Ledge)
    cdef bint _take_best(self, Field field, double velocity) except -1
    cdef double recover(self, Field field, double dt) except? -2.0
    cpdef double landing(self) noexcept
    @cython.locals(ledge=Ledge)
    cdef double _rank(self, Transit transit, Field field) except? -2.0
    cdef Label _label_on(self, Ledge ledge, Field field)
    cdef double _shortfall(self, Transit transit) except -1.0
    @cython.locals(was_held=bint, was_due=bint)
    cdef bint _press_jump(self) except -1
    cdef double _lateness(self) noexcept
    cdef bint _is_catching(self, Stage stage) except -1
    @cython.locals(skip=int, speed=double)
    cdef _rehearse(self, Stage stage)
    cdef bint _has_missed(self) noexcept
    cdef take_off(self, Transit transit, Stage stage, Ledge target, double x)
    @cython.locals(is_over=bint, is_early=bint)
    cdef Stage _present_stage(self)
    cdef double _time_to(self, Stage stage) noexcept
    @cython.locals(source=Ledge, brink=double, side=double)
    cdef double _walk_off(self, Stage stage, double dt) except? -2.0
    cdef double run(self, double x, double most, double dt) noexcept
