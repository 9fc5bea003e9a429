cimport cython
from libc cimport math

from .arrival cimport review, watch_blocker
from .avoidance cimport Avoidance
from .body cimport Body
from .detours cimport Detours
from .edit_reactions cimport Changes
from .path_following cimport intend, walk
from .replanning cimport chase, needs_path
from .route cimport length
from .spatial_hash cimport SpatialHash

cdef int WALKING, HELD, STEERED, CROSSING, UNPLACED, REMOVED, THREATENED, _MOST_TICKS, _FEWEST_TICKS, _TICK_WORK
cdef double NEVER, _LONGEST_STEP, _FACING_LAG

@cython.final
cdef class Crowd:
    cdef list _bodies
    cdef bint _has_removed
    cdef tuple _agents
    cdef SpatialHash _neighbours, _everyone
    cdef Detours _detours
    cdef Avoidance _avoidance
    cdef bint _is_sorted, _has_jumped
    cdef list _reporting
    cdef Py_ssize_t _asker

    cpdef add(self, Body body)
    cpdef disturb(self)
    cpdef note_removal(self)
    @cython.locals(body=Body)
    cpdef list bodies(self)
    @cython.locals(body=Body)
    cpdef list notice(self, Changes changes)
    @cython.locals(body=Body, bodies=list, wanting=list, index=Py_ssize_t, first=Py_ssize_t)
    cpdef list prepare(self, int most, bint has_shortcuts)
    @cython.locals(body=Body)
    cpdef list near_doors(self, double dt)
    @cython.locals(body=Body, solid=list, fastest=double, haste=double, others_stride=double, most=int, ticks=int, tick=int)
    cpdef list step(self, double dt)
    @cython.locals(index=int, owner=int)
    cpdef list near(self, double x, double y, double distance)
    @cython.locals(index=int, body=Body)
    cpdef list solid_near(self, double x, double y, double distance, int layer)
    cdef SpatialHash _sorted(self)
    @cython.locals(body=Body, flat='double[::1]', slot=Py_ssize_t)
    cpdef object pairs(self, bint velocities)
    @cython.locals(body=Body, flat='double[::1]', slot=Py_ssize_t)
    cpdef object radii(self)
    @cython.locals(body=Body, flat='double[::1]', slot=Py_ssize_t)
    cpdef object headings(self)
    @cython.locals(body=Body)
    cpdef tuple agents(self)
    @cython.locals(body=Body, index=int)
    cdef _tick(self, list solid, double dt, double frame, double others_stride)
    cdef _act(self, Body body, int index, double dt)
    @cython.locals(has_stopped=bint)
    cdef inline _sum_up(self, Body body, double dt)

cdef double _top_speed(Body body) noexcept
cdef _watch(Body body, Body threat)
cdef void _turn_to_face(Body body, double distance) noexcept
