cimport cython
from libc cimport math

from .body cimport Body
from .company cimport Company
from .manners cimport holds_goal_of
from .neighbours cimport Neighbours
from .orders cimport finish, go_back, is_content
from .route cimport Route, length

cdef int IDLE
cdef double NEVER, _PACKING, _PATIENCE

cpdef bint shares_goal(Body body, Body other) except -1
@cython.locals(anchor=Body, other=Body, index=int)
cpdef settle(Body body, Route route, Neighbours neighbours, double dt)
@cython.locals(index=int, other=Body)
cpdef keep_post(Body body, Company company, double dt)
@cython.locals(is_stalled=bint)
cdef bint _is_shut_out(Body body) noexcept
