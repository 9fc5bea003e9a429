cimport cython
from libc cimport math

from ..body.transitions cimport enter_link
from .arrival cimport is_at_goal_of, keep_post, rest_against, rest_worn_out, settle
from ..body.body cimport Body
from .detours cimport Detours, is_among_few, is_obstacle
from .lanes cimport keep_right, scout, veer
from .neighbourhood cimport Neighbourhood
from ..body.path_following cimport walk
from .right_of_way cimport claim, has_range, is_one_lane, is_rival, make_way, presses, stands_firm, work_loose
from ..body.route cimport length, line_distance
from .spatial_hash cimport SpatialHash
from .velocity_choice cimport VelocityChoice

cdef int HELD, ARRIVED, STEERED, JAMMED, TO_GOAL, _MOST_SETBACKS
cdef double NEVER, _LONGEST_STEP, _PILED, _TOUCH, _PRESSING, _STUCK_TIME, _COAST, _CLOSE_COAST, _EASING, _PARTING
cdef double _DEADLOCK, _JAM_INTERVAL, _SCOUT_EVERY, _NO_LEAN, _ALONE, _BETWEEN_WALLS, _BY_CORNER, _IN_THE_WAY
cdef double _LOOSEST, _NUDGE, _GOLDEN_ANGLE, _SPREADING, _FEWEST_OVERLAPS, _SLOWEST, _STRAIN_RATE

@cython.final
cdef class Avoidance:
    cdef SpatialHash _neighbours
    cdef Neighbourhood _neighbourhood
    cdef Detours _detours
    cdef VelocityChoice _choice
    cdef int _shuffles, _overlaps
    cdef double _spread_x, _spread_y
    cdef bint _joining, _is_parting, _has_piles, _had_piles

    cdef void begin_tick(self) noexcept
    @cython.locals(is_pressing=bint, worn=double)
    cdef step(self, Body body, int own, double dt)
    cdef inline bint _coast(self, Body body, int own, double dt) except -1
    @cython.locals(is_close=bint, coast=double)
    cdef inline _plan_coast(self, Body body, bint is_pressing)
    cdef _decide(self, Body body, int own, double dt)
    @cython.locals(index=int, presser=int, is_easing=bint, is_near_end=bint, other=int, share=double)
    cdef _meet(self, Body body)
    @cython.locals(index=int, first=int, firm=int, other=Body, is_close=bint, is_deadlock=bint, has_no_way=bint)
    cdef _heed_blockers(self, Body body)
    cdef inline bint _eases_from(self, Body body, int other) noexcept
    cdef void _shuffle(self, double overlap) noexcept
    cdef void _add_spread(self, Body body) noexcept
    cdef _spread(self, Body body, double dt)
    @cython.locals(denied=double)
    cdef inline void _feel_strain(self, Body body, double wish_x, double wish_y, double dt) noexcept

@cython.locals(is_on_aim=bint)
cdef bint _stands_on_link(Body other, Body body) except -1
