cimport cython

from .spot cimport Spot

cdef double FLOOD_STEPS

@cython.final
cdef class Sharing:
    cdef long long spent, expected, _searches, _x, _y, _version
    cdef bint floods

    cdef void count(self, Spot goal) noexcept
