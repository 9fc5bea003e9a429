cimport cython

from ..body.body cimport Body
from .detours cimport Detours
from .others cimport Others, makes_way
from .stepper cimport Stepper

cdef int BY_LINK, STEERED, GOING, HELD, TIRED, _PRESS_COST
cdef double _HEED, _HEED_STALLED, _WAIT, _PRESS, _TURN

@cython.locals(is_bound=bint)
cpdef heed_walkers(Stepper stepper, Others others, Detours detours, double now)
cpdef bint must_wait(Stepper stepper, int wish, Others others, double now) except -1
@cython.locals(is_due=bint, is_rested=bint)
cpdef consider_pressing(Stepper stepper, Body walker, bint has_no_way_round, double now)
cpdef keep_pressing(Stepper stepper, double now)
cdef bint _may_yield(Stepper stepper, double now) except -1
cdef _stop_yielding(Stepper stepper, double now, bint has_failed)
