cimport cython

from .avoidance cimport Avoidance
from .body cimport Body
from .edit_reactions cimport Box, notice_closing, notice_opening
from .spatial_hash cimport SpatialHash
from .orders cimport chase, review
from .waypoints cimport length

cdef int IDLE, WALKING, CROSSING, STEERED, REMOVED, _MOST_TICKS, _FEWEST_TICKS, _TICK_WORK
cdef double NEVER, _LONGEST_STEP

@cython.final
cdef class Crowd:
    cdef list _bodies
    cdef bint _has_removed
    cdef tuple _agents
    cdef SpatialHash _neighbours, _everyone
    cdef Avoidance _avoidance
    cdef bint _is_sorted, _has_jumped
    cdef list _reporting
    cdef Py_ssize_t _asker

    cpdef add(self, Body body)
    cpdef disturb(self)
    cpdef remove(self, Body body)
    @cython.locals(body=Body)
    cpdef list bodies(self)
    @cython.locals(body=Body, box=Box)
    cpdef list notice(self, list closed, list opened)
    @cython.locals(body=Body, bodies=list, wanting=list, index=Py_ssize_t, first=Py_ssize_t)
    cpdef list prepare(self, int most)
    @cython.locals(body=Body, solid=list, fastest=double, haste=double, most=int, ticks=int, tick=int)
    cpdef list step(self, double dt)
    @cython.locals(index=int, owner=int)
    cpdef list near(self, double x, double y, double distance)
    @cython.locals(body=Body, flat='double[::1]', slot=Py_ssize_t)
    cpdef object pairs(self, bint velocities)
    @cython.locals(body=Body, flat='double[::1]', slot=Py_ssize_t)
    cpdef object radii(self)
    @cython.locals(body=Body)
    cpdef tuple agents(self)
    @cython.locals(body=Body, index=int)
    cdef _tick(self, list solid, double dt, double frame)
    cdef _act(self, Body body, int index, double dt)
    @cython.locals(is_brisk=bint)
    cdef inline _sum_up(self, Body body, double dt)

cdef double _top_speed(Body body) noexcept
cdef void _obey_steering(Body body, double dt) noexcept
