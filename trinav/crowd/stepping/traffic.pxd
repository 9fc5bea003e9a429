cimport cython
from libc cimport math

from ..body.body cimport Body
from .cells cimport Cells
from .detours cimport Detours
from .giving_way cimport asks_guest, consider_pressing, give_up_pressing, heed_walkers, keep_pressing, must_wait
from .guide cimport Guide
from .pibt cimport Pibt
from .progress cimport held_up, review, see_if_there
from .stepper cimport Stepper
from .trip cimport Trip
from .others cimport Others, makes_way

cdef int NO_MOVE, STEERED, GOING, _MOST_TICKS, _FEWEST_TICKS, _TICK_WORK
cdef double NEVER, _BY_MASS, _BY_WAY, _ROUNDING

@cython.final
cdef class Traffic:
    cdef readonly list steppers, moving
    cdef readonly Others others
    cdef readonly Detours detours
    cdef readonly double time
    cdef Pibt _pibt
    cdef list _waiting
    cdef double _fetched
    cdef bint _has_yielders
    cdef list _reporting

    @cython.locals(stepper=Stepper)
    cpdef list wanting_paths(self)
    @cython.locals(stepper=Stepper)
    cpdef list notice(self, list boxes)
    @cython.locals(
        trip=Trip, guide=Guide, cells=Cells, is_near=bint, may_gain=bint, opens=bint, most=double, x=double, y=double,
        left=double, top=double, right=double, bottom=double,
    )
    cdef int _notice(self, Stepper stepper, list boxes) except -1
    @cython.locals(stepper=Stepper, most=int, haste=double, mass=double, is_sorted=bint)
    cpdef int begin_update(self, double dt) except -1
    @cython.locals(stepper=Stepper, pushing=list, is_free=bint)
    cpdef list tick(self, double dt)
    @cython.locals(stepper=Stepper, pace=double, wish=double, is_resting=bint)
    cpdef end_update(self, double dt)
    @cython.locals(stepper=Stepper)
    cdef int _choose_by_rank(self, list steppers) except -1
    cdef int _keep_waiting(self, Stepper stepper) except -1
    @cython.locals(stepper=Stepper, moving=list, kept=Py_ssize_t, index=Py_ssize_t, tick=cython.longlong)
    cdef int _glide(self, Py_ssize_t first, double dt) except -1
    @cython.locals(stepper=Stepper)
    cdef _make_way(self)
    cdef inline _choose(self, Stepper stepper)
    @cython.locals(walker=Body, presses=bint, may_turn=bint)
    cdef bint _is_halted(self, Stepper stepper, double share) except -1
    cdef inline _advance(self, Stepper stepper, double dt)

@cython.locals(run=double, rise=double)
cdef double _gap(double x, double y, double left, double top, double right, double bottom) noexcept
