cimport cython
from libc cimport math

from .body cimport Body
from .neighbourhood cimport Neighbourhood
from .right_of_way cimport holds_goal_of
from .spatial_hash cimport SpatialHash
from .orders cimport finish, go_back, is_content
from .waypoints cimport Waypoints, length

cdef int IDLE
cdef double NEVER, _PACKING, _PATIENCE

cpdef bint shares_goal(Body body, Body other) except -1
@cython.locals(anchor=Body, other=Body, index=int)
cpdef settle(Body body, Waypoints route, SpatialHash neighbours, double dt)
@cython.locals(index=int, other=Body)
cpdef keep_post(Body body, Neighbourhood neighbourhood, double dt)
@cython.locals(is_stalled=bint)
cdef bint _is_shut_out(Body body) noexcept
