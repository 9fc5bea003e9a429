cimport cython
from libc cimport math

from ..path cimport Path
from .corridors cimport CorridorSearch
from .ground cimport Ground
from .labels cimport Labels
from .landmarks cimport Bounds
from .refraction cimport Refraction
from .ripple cimport Ripple
from .route cimport Route
from .router cimport Router
from .sharing cimport Sharing
from .spot cimport Spot
from .wavefront cimport Wavefront

cdef double FAR
cdef int EXACT, CENTROID, DONE, SPREADING, THREADING, BENDING

@cython.locals(leg=Leg)
cpdef Leg borrow_leg(Router router, tuple goal)

@cython.final
cdef class Leg:
    cdef readonly Router router
    cdef Ground ground
    cdef readonly Spot start, goal
    cdef tuple shared_goal
    cdef readonly bint done, found
    cdef readonly int expanded
    cdef public list trail
    cdef int _stage
    cdef Ripple _ripple
    cdef Route _route
    cdef Wavefront _wavefront
    cdef Bounds _bounds
    cdef CorridorSearch _corridors
    cdef Refraction _refraction
    cdef Path _rival
    cdef bint _try_straight, _floods, _resumes
    cdef Sharing sharing
    cdef double _limit, _tried_limit, _straight

    cpdef int release(self, tuple shared_goal) except -1
    cdef Path run(self, tuple start, tuple goal, int method, int common)
    cpdef int begin(self, int method, bint shared, double limit) except -1
    cpdef int advance(self, int steps) except -1
    cpdef Path path(self, bint complete, bint backward)
    cpdef int begin_approach(self, Spot spot, tuple point) except -1
    cpdef int approach(self, Spot spot, set islands, int steps) except -2
    cdef double _cost(self, double length) except -1.0
    cdef bint _follow_labels(self, Labels labels, bint shared) except -1
    cdef bint _follow_plain_labels(self, Labels labels, bint shared) except -1
    @cython.locals(goes_on=bint)
    cdef int _begin_spreading(self, double limit) except -1
    cdef int _spread(self, Wavefront wavefront, int steps) except -1
    cdef int _begin_threading(self, bint by_centres) except -1
    cdef int _thread(self, CorridorSearch corridors, int steps) except -1
    cdef int _close_route(self) except -1
    cdef int _bend(self, Refraction refraction, int steps) except -1
    cdef inline int _finish_route(self) except -1
