cimport cython

from ..body.body cimport Body
from ..body.route cimport length
from .detours cimport Detours
from .others cimport Others, can_be_escorted, makes_way
from .stepper cimport Stepper

cdef int BY_LINK, STEERED, GOING, HELD, DRIVEN, TIRED, _PRESS_COST, _MOST_PRESSES
cdef double _HEED, _HEED_STALLED, _WAIT, _PRESS, _TURN, _STALLED, _STALLED_IN_THE_OPEN, _CORNER

@cython.locals(is_bound=bint, walker=Body)
cpdef heed_walkers(Stepper stepper, Others others, Detours detours, double now)
cpdef bint must_wait(Stepper stepper, int wish, Others others, double now) except -1
@cython.locals(is_due=bint, is_rested=bint, is_hard=bint)
cpdef consider_pressing(Stepper stepper, Body walker, bint has_no_way_round, double now)
@cython.locals(guest=Stepper, may_ask=bint)
cpdef bint asks_guest(Stepper stepper, Body body) except -1
cpdef give_up_pressing(Stepper stepper, Body walker)
cpdef keep_pressing(Stepper stepper, double now)
cdef bint _is_tight(Stepper stepper, Body walker) noexcept
cdef bint _calls_for_plan(Stepper stepper, Body walker, double now) except -1
cdef bint _may_yield(Stepper stepper, double now) except -1
cdef _stop_yielding(Stepper stepper, double now, bint has_failed)
