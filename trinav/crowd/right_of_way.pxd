cimport cython
from libc cimport math

from .body cimport Body
from .lanes cimport room, veer
from .waypoints cimport Waypoints, length

cdef int WALKING, STEERED, _LONGEST_CHAIN
cdef double NEVER, _HANDICAP, _RETURNING

cpdef void claim(Body body) noexcept
@cython.locals(leader=Body)
cpdef bint presses(Body other, Body body, double run, double rise) noexcept
cpdef bint holds_goal_of(Body body, Body other) noexcept
@cython.locals(leader=Body)
cpdef make_way(Body body, Body other, double run, double rise)
cpdef void work_loose(Body body, double dt) noexcept
cdef double _roomier_side(Body body, Body other, double right_x, double right_y) except -2.0
@cython.locals(waypoint=int)
cdef int _waypoint_beyond(Body body, Body leader, Waypoints route) noexcept
