cimport cython

from .body cimport Body
from .path_following cimport look
from .route cimport length
from .transitions cimport lose_goal, resume

cdef int WALKING, HELD, ARRIVED, UNREACHABLE, CROSSING, TO_GOAL, TO_POST, ASIDE, DOUBTFUL, STALE, CUT
cdef double NEVER, _JOSTLE, _NEAR_OLD_GOAL, _NEAR_OLD_GOAL_IF_HELD_UP, _NOTICED, _TOUCHING, _WORTH_A_SEARCH
cdef double _TOO_SHORT_FOR_TERRAIN, _DRIFT

cpdef bint needs_path(Body body, bint has_shortcuts) except -1
cpdef bint can_use_path(Body body) noexcept
@cython.locals(is_straight=bint)
cpdef bint is_unbeatable(Body body, bint has_shortcuts) except -1
cpdef bint aim_at(Body body, double x, double y, bint may_head_straight) except -1
cpdef head_for_post(Body body)
@cython.locals(x=double, y=double, is_same_goal=bint)
cpdef adopt(Body body, list points, dict links, double cost, bint is_complete, int first, tuple goal)
@cython.locals(count=int)
cpdef take_detour(Body body, list points, int rejoins)
cpdef chase(Body body, Body target)
cpdef void allow_for_bodies(Body body, Body target) noexcept
cdef bint _may_rest(Body body, Body target, double moved, double gap) except -1
cpdef bint is_in_range(Body body) except -1
@cython.locals(is_whole=bint, corner=int)
cdef bint _bend(Body body, double x, double y, bint may_head_straight) except -1
cdef bint _is_plain(Body body, double x, double y, double end_x, double end_y) except -1
cpdef bint reaches(Body body, double x, double y, double end_x, double end_y) except -1
cdef void _set_end(Body body, bint is_final) noexcept
cdef double _drift(Body body) noexcept
cdef double _slack(Body body) noexcept
