cimport cython

from .ground cimport Ground
from .ray cimport Ray
from .ripple cimport Ripple
from .spot cimport Spot

cdef int PLAIN

@cython.final
cdef class Standing:
    cdef readonly Ground ground, bare
    cdef double _radius
    cdef readonly Ripple ripple
    cdef Spot _bare_spot
    cdef Ray _bare_ray

    @cython.locals(is_forbidden=bint)
    cpdef bint stand(self, Spot spot, tuple point) except -1
    cpdef list places(self, Spot spot, list points, Spot start)
