cimport cython

from .corridors cimport CorridorSearch
from .ground cimport Ground
from .ripple cimport Ripple
from .route cimport Route
from .spot cimport Spot
from .standing cimport Standing

cdef double FAR

@cython.final
cdef class _SideSearch:
    cdef Ground ground
    cdef Ripple ripple, _bare_ripple
    cdef Spot _bare_spot, _bare_goal
    cdef CorridorSearch _corridors
    cdef Route _route

    cdef bint start_at(self, tuple point) except -1
    cdef bint find(self, Spot spot) except -1
    @cython.locals(found=bint, behind_walls=dict)
    cdef bint _stand_farther(self, Spot spot) except -1

@cython.final
cdef class WayOut:
    cdef Standing _standing
    cdef object _uncovered
    cdef _SideSearch _on_floor, _under_obstacle

    cpdef bint stand_anywhere(self, Spot spot, tuple point) except -1
