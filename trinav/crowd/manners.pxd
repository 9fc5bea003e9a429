cimport cython
from libc cimport math

from .body cimport Body
from .route cimport Route, length

cdef int IDLE, WALKING, STEERED
cdef double NEVER, _HANDICAP, _RETURNING

cpdef void claim(Body body) noexcept
cpdef bint is_firm(Body body) noexcept
@cython.locals(leader=Body)
cpdef bint presses(Body other, Body body, double run, double rise) noexcept
cpdef bint holds_goal_of(Body body, Body other) noexcept
cpdef bint is_standing(Body body) noexcept
cpdef make_way(Body body, Body other, double run, double rise)
cdef double _roomier_side(Body body, Body other, double right_x, double right_y) except 0.0
cdef double _room(Body body, double run, double rise, double most) except? -1.0
cpdef void veer(Body body, double slope) noexcept
cpdef void work_loose(Body body, double dt) noexcept
