cimport cython

from ..query.point_location cimport Location

cdef double FLOOD_STEPS

@cython.final
cdef class SharedGoal:
    cdef long long spent, expected, _searches, _x, _y, _version
    cdef bint floods

    cdef void count(self, Location goal, long long nodes) noexcept
