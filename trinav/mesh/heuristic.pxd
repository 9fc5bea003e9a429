from .spot cimport Spot

cdef class Heuristic:
    cdef int work

    cdef bint aim(self, Spot target) except -1
    cdef double at_least(self, int vertex) except -1.0
