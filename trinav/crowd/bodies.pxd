cimport cython
from libc cimport math

from .avoidance.arrival cimport review, watch_blocker
from .avoidance.avoidance cimport Avoidance
from .body.body cimport Body
from .avoidance.detours cimport Detours
from .body.edit_reactions cimport Changes
from .body.path_following cimport intend, walk
from .body.replanning cimport chase, needs_path
from .body.route cimport length
from .avoidance.pushing cimport carry, sweep
from .avoidance.right_of_way cimport press
from .avoidance.spatial_hash cimport SpatialHash

cdef int WALKING, HELD, STEERED, CROSSING, UNPLACED, REMOVED, DRIVEN, LANDED, _MOST_TICKS, _FEWEST_TICKS, _TICK_WORK
cdef double NEVER, _LONGEST_STEP, _FACING_LAG

@cython.final
cdef class Bodies:
    cdef list _bodies
    cdef bint _has_removed
    cdef list _watchers
    cdef readonly list guests
    cdef SpatialHash _neighbours, _everyone
    cdef Detours _detours
    cdef Avoidance _avoidance
    cdef bint _is_sorted, _has_jumped
    cdef double _slack
    cdef list _reporting
    cdef Py_ssize_t _asker

    cpdef add(self, Body body)
    cpdef disturb(self)
    cpdef note_motion(self)
    @cython.locals(index=int, x=double, y=double)
    cpdef push(self, Body body, double run, double rise)
    cpdef note_removal(self)
    @cython.locals(body=Body)
    cpdef list bodies(self)
    @cython.locals(body=Body)
    cpdef list notice(self, Changes changes)
    @cython.locals(body=Body, bodies=list, wanting=list, index=Py_ssize_t, first=Py_ssize_t)
    cpdef list prepare(self, int most, bint has_shortcuts)
    @cython.locals(body=Body)
    cpdef list near_doors(self, double dt)
    @cython.locals(body=Body, solid=list, fastest=double, haste=double, others_stride=double, own=int, most=int, ticks=int, tick=int,
                   is_walking=bint)
    cpdef list step(self, double dt)
    @cython.locals(index=int, owner=int, body=Body)
    cpdef list near(self, double x, double y, double distance)
    @cython.locals(index=int, body=Body)
    cpdef list solid_near(self, double x, double y, double distance, int layer)
    cdef SpatialHash _sorted(self)
    @cython.locals(body=Body, flat='double[::1]', slot=Py_ssize_t)
    cpdef object pairs(self, bint velocities)
    @cython.locals(body=Body, flat='double[::1]', slot=Py_ssize_t)
    cpdef object radii(self)
    @cython.locals(body=Body, flat='double[::1]', slot=Py_ssize_t)
    cpdef object sizes(self)
    @cython.locals(body=Body, flat='double[::1]', slot=Py_ssize_t)
    cpdef object headings(self)
    cpdef discard(self, Body body)
    cpdef set_guests(self, list guests)
    @cython.locals(body=Body)
    cpdef list within(self, double left, double top, double right, double bottom)
    cpdef watch(self, Body body, Body target, double least, double most)
    @cython.locals(body=Body, target=Body, kept=Py_ssize_t)
    cpdef list end_watches(self)
    @cython.locals(body=Body, index=int)
    cdef _tick(self, list solid, int own, double dt, double frame, double others_stride)
    cdef _act(self, Body body, int index, double dt)
    @cython.locals(has_stopped=bint)
    cdef inline _sum_up(self, Body body, double dt)

cdef double _top_speed(Body body) noexcept
cdef void _turn_to_face(Body body, double distance) noexcept
