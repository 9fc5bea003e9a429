cimport cython

from .body cimport Body
from .waypoints cimport Waypoints, length

cdef int IDLE, WALKING, CROSSING, REMOVED, ARRIVED, UNREACHABLE, STUCK, _MOST_RETURNS
cdef double NEVER, _PATIENCE, _JOSTLE

cpdef halt(Body body)
cpdef begin(Body body)
cpdef void restart_progress(Body body) noexcept
@cython.locals(route=Waypoints, bent=bint, near=bint, corner=int)
cpdef bint aim_at(Body body, double x, double y, bint may_head_straight) except -1
cpdef adopt(Body body, Waypoints route, int first, double goal_x, double goal_y)
@cython.locals(route=Waypoints, held_off=bint)
cpdef chase(Body body, Body target)
cpdef bint is_unbeatable(Body body) noexcept
cpdef review(Body body, double dt)
cpdef finish(Body body, bint arrived)
cpdef bint is_content(Body body) except -1
cpdef go_back(Body body)
cdef bint _is_near_stale_end(Body body) noexcept
cdef void _come_to_rest(Body body) noexcept
cdef void _set_end(Body body, Waypoints route, bint final) noexcept
cdef double _shortfall(Body body, Waypoints route) noexcept
cdef double _slack(Body body) noexcept
cdef bint _is_plain(Body body, double x, double y, double end_x, double end_y) except -1
