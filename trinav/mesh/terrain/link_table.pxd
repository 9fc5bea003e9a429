cimport cython
from libc cimport math

from ..data.filtered_mesh cimport FilteredMesh
from ..query.nearest_point cimport NearestPoint
from ..query.point_location cimport Location

cdef double FAR

@cython.final
cdef class LinkTable:
    cdef FilteredMesh filtered
    cdef readonly list links, points
    cdef readonly int count
    cdef long long[::1] keys
    cdef double[::1] costs, lengths
    cdef int[::1] is_on, _is_two_way, first_in, entries
    cdef long long moves, version, removed, _mesh_version
    cdef int _entry_count
    cdef NearestPoint _nearest_point
    cdef Location _location
    cdef dict _numbers, _onward
    cdef tuple _enabled

    @cython.locals(number=int, arc=int)
    cpdef void switch_on(self, tuple enabled) except *
    cpdef int catch_up(self) except -1
    cdef bint is_usable(self, int arc) noexcept
    cdef double distance(self, int end, long long x, long long y) noexcept
    cpdef double cost_of_shortcut(self, Location start) except -1.0
    cpdef set reachable(self, set islands)
    cdef dict _join_islands(self)
    cdef int _add(self, object link) except -1
    @cython.locals(location=Location)
    cdef long long _place(self, int end) except *
