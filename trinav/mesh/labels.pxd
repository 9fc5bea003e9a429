cimport cython

from .ground cimport Ground
from .ray cimport Ray
from .ripple cimport Ripple
from .route cimport Route
from .sight cimport Sight
from .spot cimport Spot

cdef double FAR
cdef int HUB_BITS, HUB_MASK

@cython.final
cdef class Labels:
    cdef readonly Ground ground
    cdef readonly int[::1] firsts, tags, first_steps, trails
    cdef double[::1] distances
    cdef Spot start, goal
    cdef Ray ray
    cdef int work
    cdef double _fetched
    cdef Sight sight
    cdef double[::1] _to_goal, _read_lengths
    cdef int[::1] _read
    cdef Py_ssize_t _read_count
    cdef long long _goal_x, _goal_y

    cdef bint join(self, Spot start, Spot goal, bint shared, Route route) except -1
    cdef inline int _look(self, Spot spot, int other_triangle) except -1
    @cython.locals(entry=Py_ssize_t, count=Py_ssize_t, hub=Py_ssize_t)
    cdef int _read_goal(self, Spot goal, int start_triangle) except -1
    @cython.locals(entry=Py_ssize_t, best=int)
    cdef int _best_entry(self) noexcept
    cdef int _goal_entry(self, int hub) noexcept
    @cython.locals(step=Py_ssize_t, count=Py_ssize_t)
    cdef int _follow(self, int entry, Route route) except -1
