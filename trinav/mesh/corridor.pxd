cimport cython

from .ground cimport Ground
from .ray cimport Ray
from .ripple cimport Ripple
from .route cimport Route
from .spot cimport Spot
from .triangulation cimport following

@cython.final
cdef class CorridorTracer:
    cdef Ground ground
    cdef object _lock

    @cython.locals(route=Route, ray=Ray, spot=Spot)
    cdef int _trace_corridor(self, list points, object corridor) except -1
