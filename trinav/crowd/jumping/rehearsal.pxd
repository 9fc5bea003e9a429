cimport cython

from ...ledges.course cimport Stage
from ...ledges.parts cimport Block, Ledge
from .handling cimport Handling

cdef int SOLID, RUNG, PRESS, RELEASE, _MOST_FRAMES, _SOLID, _GATE, _AIM, _ROW, _LEADS
cdef double NEVER, _SHORTEST, _MISSED, _HOLD_GROWTH, _FRAMES_A_SECOND, _LAST_MOMENT, _SAFE

@cython.final
cdef class Steering:
    cdef double move, hold
    cdef int lead

@cython.final
cdef class Rehearsal:
    cdef readonly double frame, comfort, risk, margin
    cdef Handling _handling
    cdef double[::1] _walls
    cdef int _count
    cdef double _margin, _aim, _floor_left, _floor_right
    cdef bint _is_short, _lands
    cdef double allowance
    cdef long long work

    cpdef begin_frame(self, double dt)
    @cython.locals(stage=Stage, is_met=bint, is_bump=bint, dt=double)
    cdef lay_out(self, Handling handling, Stage first, Ledge target, double y, double speed, int skip)
    @cython.locals(hold=int, lead=int, number=int)
    cdef improve(self, Steering steering, double x, double speed, double aim, double bound)
    cdef bint is_safe(self) noexcept
    cdef double first_move(self, Steering steering, double x, double speed) noexcept
    @cython.locals(frame=int, row=int, risk=double, pressed=double, before=double, real=double, step=double)
    cdef void _try(self, Steering steering, double x, double speed, double move, int hold, int lead) noexcept
    cdef inline double _pass(self, double room) noexcept
    @cython.locals(row=int)
    cdef inline double _aim_in(self, int frame) noexcept
    @cython.locals(row=int, side=int, wall=double, far=double, is_solid=bint)
    cdef _begin_row(self, Stage stage, double y)
    @cython.locals(index=int, block=Block)
    cdef double _ceiling(self, Stage stage, double low, double high) except? -1.0
    @cython.locals(row=int, side=int, wall=double, sign=double)
    cdef _add_gates(self, Stage stage, Ledge target, double y)

cdef bint _is_over(Stage stage, double y, double speed) noexcept
