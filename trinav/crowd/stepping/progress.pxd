cimport cython

from ..body.body cimport Body
from ..body.route cimport length
from .cells cimport Cells
from .detours cimport Detours
from .giving_way cimport asks_guest, consider_pressing
from .guide cimport Guide
from .stepper cimport Stepper
from .trip cimport Trip
from .others cimport Others, makes_way

cdef int NO_MOVE, BY_LINK, IDLE, STEERED, GOING, QUEUED, SETTLED, ARRIVED, UNREACHABLE, STUCK, STRANDED, SHUT_IN
cdef int _MANY_SWAPS, _MANY_PUSHES
cdef int FOUND, AS_NEAR_AS_CAN_BE, TOO_FAR, _MOST_DETOURS, ANY, FIRM
cdef double _PATIENCE, _PATIENT_STEPS, _IN_THRONG, _LOOK_AGAIN, _PAST, _WEDGED, _LEAST_COSINE, _ROUNDING

cpdef int review(Stepper stepper, Others others, double now) except -2
@cython.locals(trip=Trip, guide=Guide)
cpdef see_if_there(Stepper stepper, double now)
@cython.locals(other=Stepper, body=Body, is_behind_rival=bint, is_kept_out=bint, is_done=bint, outcome=int)
cpdef held_up(Stepper stepper, int wish, Detours detours, Others others, double now)
@cython.locals(wish=int, other=Stepper)
cdef bint _may_shunt(Stepper stepper) except -1
@cython.locals(direction=int)
cdef bint _is_in_flock(Stepper stepper) except -1
cdef _leave_forced_way(Stepper stepper, bint is_kept_out, bint is_passing, Body body, double now)
@cython.locals(trip=Trip, guide=Guide)
cdef int _go_round(Stepper stepper, Detours detours, bint is_behind_rival) except -1
cdef bint _touches_large_target(Stepper stepper, Body target) noexcept
cdef _do_without(Stepper stepper, int outcome, double now)
@cython.locals(trip=Trip, guide=Guide, is_beside=bint)
cdef bint _is_near_enough(Stepper stepper) except -1
@cython.locals(news=int)
cdef int _finish(Stepper stepper, bint has_arrived, double now) except -1
@cython.locals(trip=Trip, has_way_on=bint)
cdef int _watch_progress(Stepper stepper, double now) except -1
@cython.locals(trip=Trip, direction=int, other=Stepper)
cdef int _heed_throng(Stepper stepper) except -1
@cython.locals(trip=Trip, guide=Guide, has_changed=bint, is_due=bint)
cdef _keep_up(Stepper stepper, double now)
@cython.locals(cells=Cells, trip=Trip, best=int, most=double, direction=int)
cdef int _steering(Stepper stepper, Others others) except -2
