cimport cython

from ..body.body cimport Body
from .physics cimport Pad, Physics
from .strides cimport Strides

cdef int SOLID, GROUND, LADDER, AIR, _PADS, _BANDS, _RATES, _LOW_RATES, _SEEN, _ERRORS, _COUNT
cdef int _LONGEST_FLICKER, _FIRST_LOOK
cdef double NEVER, _WEIGHT, _TILT, _BRAKES, _UNSEEN, _STEADY

@cython.final
cdef class Handling:
    cdef Physics physics
    cdef readonly double frame, longest, x, y, speed, spring, lag
    cdef readonly int delay, period, level_frames
    cdef readonly long long version
    cdef readonly bint falls_first, has_answered
    cdef Pad obeyed
    cdef Body _body
    cdef readonly Strides _left, _right, _up, _down
    cdef list _pads
    cdef double[::1] _numbers
    cdef double _top_left, _top_right, _x, _y, _velocity_x, _velocity_y, _dt, _unspent, _dt_evidence
    cdef bint _is_analog, _has_tilted, _skips_frames, _is_counting
    cdef int _frames, _firm_frames, _since_firm, _footing, _rates

    @cython.locals(age=int)
    cpdef resume(self, delay, period, double on_ground, double in_air)
    cdef bint is_known(self) noexcept
    @cython.locals(age=int)
    cdef double trial(self, double room) except -1.0
    cdef double least_step(self) noexcept
    cdef double brink_room(self) noexcept
    cdef void be_bold(self) noexcept
    cdef bint is_instant(self) noexcept
    cdef bint can_jump(self) noexcept
    cdef double top_speed(self, double side) noexcept
    cdef double speed_after(self, double speed, double move, bint is_in_air, double dt) noexcept
    cdef double run_at(self, double speed) noexcept
    cdef double fall_at(self, double speed) noexcept
    cdef double braking(self, double speed, bint is_in_air, double dt) noexcept
    cdef double coasting(self, double speed) noexcept
    cdef double move_toward(self, double run, double speed, bint is_in_air, double dt) noexcept
    @cython.locals(kept=Pad)
    cdef hear(self, Pad pad)
    cdef watch(self, double dt, bint is_unbroken)
    @cython.locals(age=int, pad=Pad, falling=double)
    cdef _foresee(self)
    @cython.locals(index=int, strides=Strides, is_whole=bint, lag=double)
    cdef _watch_running(self, double moved, double dt)
    @cython.locals(is_firm=bint, strides=Strides)
    cdef _watch_falling(self, double fell, double dt)
    @cython.locals(pad=Pad, least=double, most=double)
    cdef bint _is_walled(self) except -1
    @cython.locals(age=int, best=int, pad=Pad)
    cdef _find_delay(self, double gained)
    @cython.locals(index=int)
    cdef _forget_rates(self)
    @cython.locals(other=int, each=int, unlike=int, kind=int, is_elsewhere=bint, is_coasting=bint, is_unlike=bint, share=double)
    cdef _note_rate(self, int index, double rate)
    @cython.locals(band=int, index=int)
    cdef inline int _rate_of(self, double speed, double move, bint is_in_air) noexcept
    cdef inline double _real(self, Strides strides, double speed) noexcept
    cdef inline double _miss(self, double run, double speed, double move, bint is_in_air, double dt) noexcept
