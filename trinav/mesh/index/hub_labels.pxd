cimport cython

from ..data.filtered_mesh cimport FilteredMesh
from .corner_lists cimport CornerLists
from ..query.polyline cimport Polyline
from ..search.triangular_expansion cimport TriangularExpansion
from ..query.point_location cimport Location

cdef double FAR
cdef int HUB_BITS, HUB_MASK

@cython.final
cdef class HubLabels:
    cdef readonly FilteredMesh filtered
    cdef readonly int[::1] firsts, tags, first_nodes, trails
    cdef double[::1] distances
    cdef readonly CornerLists _lists
    cdef int work
    cdef double _fetched
    cdef TriangularExpansion expansion
    cdef double[::1] _to_goal, _read_lengths
    cdef int[::1] _read
    cdef Py_ssize_t _read_count
    cdef long long _goal_x, _goal_y

    cdef bint join(self, Location start, Location goal, bint shared, Polyline polyline) except -1
    cdef inline int _look(self, Location location, int other_triangle) except -1
    @cython.locals(entry=Py_ssize_t, count=Py_ssize_t, hub=Py_ssize_t)
    cdef int _read_goal(self, Location goal, int start_triangle) except -1
    @cython.locals(entry=Py_ssize_t, best=int)
    cdef int _best_entry(self) noexcept
    cdef int _goal_entry(self, int hub) noexcept
    @cython.locals(node=Py_ssize_t, count=Py_ssize_t)
    cdef int _follow(self, int entry, Polyline polyline) except -1
