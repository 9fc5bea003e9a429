cimport cython

from .corridors cimport CorridorSearch
from .ground cimport Ground
from .ripple cimport Ripple
from .route cimport Route
from .spot cimport Spot

cdef double FAR

@cython.final
cdef class Standing:
    cdef Ground ground
    cdef double _radius
    cdef readonly Ripple ripple
    cdef Ripple _bare_ripple
    cdef Spot _bare_spot, _bare_goal
    cdef CorridorSearch _corridors
    cdef Route _route

    cpdef bint stand(self, Spot spot, tuple point) except -1
    cpdef bint stand_anywhere(self, Spot spot, tuple point) except -1
    cpdef list places(self, Spot spot, list points, Spot start)
    cdef bint _walk_out(self, Spot spot) except -1
    @cython.locals(found=bint, behind_walls=dict)
    cdef bint _stand_farther(self, Spot spot) except -1
