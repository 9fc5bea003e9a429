cimport cython
from libc cimport math

from ..mesh.walker cimport Walker
from .body cimport Body
from .manners cimport claim, is_firm, make_way, presses, veer, work_loose
from .neighbours cimport Neighbours
from .orca cimport HalfPlanes
from .orders cimport go_back
from .route cimport length
from .settling cimport settle, shares_goal

cdef int IDLE, WALKING, STEERED, _COMPANY, _MOST_NEIGHBOURS
cdef double _LONGEST_STEP, _FIRMNESS, _SQUEEZE, _PILED, _LEAST_SIGHT, _MOST_SIGHT, _TOUCH, _HORIZON

@cython.final
cdef class Avoidance:
    cdef Neighbours neighbours
    cdef HalfPlanes _planes
    cdef int _count
    cdef double[::1] _run, _rise, _distance
    cdef double _slack, _spread_x, _spread_y
    cdef bint _touching, _joining

    cdef step(self, Body body, int entry, double dt)
    @cython.locals(index=int, count=int, other=int, slack=double, gap=double)
    cdef void _survey(self, Body body, int entry) noexcept
    @cython.locals(index=int, presser=int, other=Body)
    cdef _meet(self, Body body, int entry)
    @cython.locals(index=int, other=int, moving=bint, queueing=bint)
    cdef _weave(self, Body body, double dt)
    @cython.locals(index=int, other=Body, slope=double)
    cdef _keep_right(self, Body body)
    cdef void _add_spread(self, Body body) noexcept
    cdef _spread(self, Body body, double dt)
    @cython.locals(wall=int, clearance=double)
    cdef _heed_walls(self, Body body, double stride, double dt)
    @cython.locals(index=int, _=int)
    cdef _move(self, Body body, double velocity_x, double velocity_y, double dt)
    @cython.locals(index=int)
    cdef bint _fits(self, Body body, double run, double rise) noexcept
    @cython.locals(denied=double)
    cdef inline void _feel_strain(self, Body body, double wish_x, double wish_y, double dt) noexcept
    @cython.locals(index=int, other=Body)
    cdef _keep_post(self, Body body, double dt)
