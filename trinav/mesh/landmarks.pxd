cimport cython
from libc cimport math

from .ground cimport Ground
from .heuristic cimport Heuristic
from .ray cimport Ray
from .ripple cimport Ripple
from .sight cimport Sight
from .spot cimport Spot
from .triangulation cimport Triangulation

cdef double FAR
cdef int CORNER

@cython.final
cdef class Landmarks:
    cdef readonly Ground ground
    cdef readonly float[::1] distances
    cdef readonly double[::1] places, measured
    cdef public double slack
    cdef unsigned char[::1] is_measured
    cdef int work
    cdef int[::1] _slots
    cdef Spot _spot
    cdef Sight _sight
    cdef Ray _ray

    @cython.locals(place=int)
    cpdef int place(self, int slot, int landmark, Spot spot) except -1
    cpdef bint measure(self, tuple point) except -1
    @cython.locals(vertex=int, work=int)
    cpdef int measure_corners(self, int first, int last) except -1
    @cython.locals(x=cython.longlong, y=cython.longlong)
    cdef inline double _straight_to(self, int place) except -1.0

@cython.final
cdef class Measures:
    cdef readonly Landmarks landmarks
    cdef readonly Ground ground
    cdef float[::1] distances
    cdef long long[::1] positions

    @cython.locals(slot=int)
    cdef int measure(self, int vertex) except -1
    cdef bint _is_plain_corner(self, int vertex) noexcept

cdef class Bounds(Heuristic):
    cdef Measures measures
    cdef Triangulation mesh
    cdef double[::1] _target

    cdef bint aim(self, Spot target) except -1
    @cython.locals(most=double)
    cdef double at_least(self, int vertex) except -1.0
