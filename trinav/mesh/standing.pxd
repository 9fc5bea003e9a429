cimport cython

from .ground cimport Ground
from .ripple cimport Ripple
from .spot cimport Spot

cdef double FAR

@cython.final
cdef class Standing:
    cdef Ground ground
    cdef double _radius
    cdef readonly Ripple ripple
    cdef Ripple _bare_ripple
    cdef Spot _bare_spot

    cpdef bint stand(self, Spot spot, tuple point) except -1
    cpdef bint stand_anywhere(self, Spot spot, tuple point) except -1
    @cython.locals(found=bint, behind_walls=dict)
    cdef bint _stand_farther(self, Spot spot) except -1
