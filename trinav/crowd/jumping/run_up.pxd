cimport cython

from ...ledges.course cimport Stage
from ...ledges.field cimport Label
from ...ledges.parts cimport Ledge, Transit
from .handling cimport Handling
from .rehearsal cimport Rehearsal, Steering

cdef int RUNG, JUMP, FALL, _PLACES, _SPEEDS, _LONGEST
cdef double NEVER, _RISK_A_SECOND

@cython.final
cdef class RunUp:
    cdef Transit transit
    cdef Steering steering
    cdef readonly double x, speed, margin
    cdef int misses
    cdef Handling _handling
    cdef Rehearsal _rehearsal
    cdef Ledge _ledge, _target
    cdef Stage _stage
    cdef long long _version
    cdef double _aim, _risk, _cost, _start, _left, _right
    cdef bint _is_committed

    cdef forget(self)
    @cython.locals(number=int, away=int, step=int, inset=double, best=double, x=double, share=double)
    cdef _choose(self, Label label, Stage stage)
    cdef bint plan(self, Label label, Stage stage) except -1
    cdef double heading(self) noexcept
    @cython.locals(is_still=bint, is_last=bint, is_missed=bint)
    cdef bint is_time(self, double tolerance) except -1
    cdef double _stride(self, double speed) noexcept
    cdef bint _is_last(self, double x, double speed) except -1
    cdef bint _is_borne(self, double x) except -1
    cdef bint _is_good(self, double x, double speed) except -1
    cdef bint _is_too_late(self, double x, double speed) except -1
    @cython.locals(frame=int)
    cdef bint _will_miss(self, double x, double speed) except -1
    cdef bint _is_end(self, double best, double x) noexcept
    @cython.locals(speed=double)
    cdef _plan_fall(self)
    cdef _lay_out(self, double y)
    @cython.locals(steering=Steering, start=double)
    cdef _consider(self, double x, double speed, double detour)
    @cython.locals(run=double, now=double)
    cdef double _runway(self, double speed) noexcept
    cdef double _speed_at(self, double place, double side, double x, double speed) noexcept

cpdef double fall_side(Ledge ledge, Transit transit, Stage stage) noexcept
