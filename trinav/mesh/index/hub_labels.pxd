cimport cython

from ..data.filtered_mesh cimport FilteredMesh
from ..query.point_location cimport Location
from ..query.polyline cimport Polyline
from ..search.triangular_expansion cimport TriangularExpansion
from .corner_lists cimport CornerLists

ctypedef long long big

cdef double FINE
cdef int HUB_BITS, HUB_MASK
cdef big BEYOND

@cython.final
cdef class HubLabels:
    cdef readonly FilteredMesh filtered
    cdef int[::1] firsts, trails
    cdef big[::1] entries, _to_goal
    cdef int work, _best_corner
    cdef TriangularExpansion expansion, _from_goal
    cdef CornerLists lists
    cdef big _base, _fetched, _goal_x, _goal_y

    cdef bint join(self, Location start, Location goal, bint shared, Polyline polyline) except -1
    @cython.locals(fetched=big, slot=Py_ssize_t)
    cdef inline int _fetch(self, TriangularExpansion expansion) noexcept
    @cython.locals(slot=Py_ssize_t, count=int, cost=big, corner=big)
    cdef void _read_goal(self) noexcept
    @cython.locals(slot=Py_ssize_t, best=big, best_index=Py_ssize_t, cost=big)
    cdef big _best_entry(self) noexcept
    @cython.locals(count=Py_ssize_t)
    cdef int _follow(self, Py_ssize_t vertex, Py_ssize_t node, Polyline polyline) except -1
