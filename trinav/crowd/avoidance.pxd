cimport cython
from libc cimport math

from .body cimport Body
from .neighbourhood cimport Neighbourhood
from .lanes cimport keep_right, scout, veer
from .right_of_way cimport claim, make_way, presses, work_loose
from .spatial_hash cimport SpatialHash
from .waypoints cimport length
from .arrival cimport keep_post, settle, shares_goal
from .velocity_choice cimport VelocityChoice

cdef int IDLE, WALKING, STEERED
cdef double _LONGEST_STEP, _PILED, _TOUCH, _PRESSING, _COAST, _EASING

@cython.final
cdef class Avoidance:
    cdef SpatialHash _neighbours
    cdef Neighbourhood _neighbourhood
    cdef VelocityChoice _choice
    cdef int _shuffles, _overlaps
    cdef double _others_stride, _spread_x, _spread_y
    cdef bint _joining, _has_piles, _had_piles

    cdef void begin_tick(self, double others_stride) noexcept
    cdef step(self, Body body, int own, double dt)
    cdef inline void _plan_coast(self, Body body) noexcept
    cdef _decide(self, Body body, int own, double dt)
    @cython.locals(index=int, presser=int, is_easing=bint, other=int)
    cdef _meet(self, Body body)
    cdef void _shuffle(self, double overlap) noexcept
    cdef void _add_spread(self, Body body) noexcept
    cdef _spread(self, Body body, double dt)
    @cython.locals(denied=double)
    cdef inline void _feel_strain(self, Body body, double wish_x, double wish_y, double dt) noexcept
