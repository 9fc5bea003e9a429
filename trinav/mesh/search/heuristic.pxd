from ..query.point_location cimport Location

cdef class Heuristic:
    cdef int work

    cdef bint aim(self, Location target) except -1
    cdef double at_least(self, int vertex) except -1.0
