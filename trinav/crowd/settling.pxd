cimport cython
from libc cimport math

from .body cimport Body
from .manners cimport holds_goal_of, is_standing
from .neighbours cimport Neighbours
from .orders cimport finish, is_content
from .route cimport Route, length

cdef double NEVER, _PACKING, _PATIENCE

cpdef bint shares_goal(Body body, Body other) except -1
@cython.locals(anchor=Body, other=Body, index=int)
cpdef settle(Body body, Route route, Neighbours neighbours, double dt)
