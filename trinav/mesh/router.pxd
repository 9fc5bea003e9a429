cimport cython

from .graph cimport Graph
from .ground cimport Ground
from .index cimport Index
from .landmarks cimport Measures
from .ray cimport Ray
from .sight cimport Sight
from .spot cimport Spot
from .standing cimport Standing
from .walker cimport Walker
from .way_out cimport WayOut

@cython.final
cdef class Router:
    cdef readonly Ground ground
    cdef readonly Index index
    cdef readonly Graph graph
    cdef readonly Sight sight
    cdef Ray ray
    cdef readonly Walker walker
    cdef readonly Standing standing
    cdef readonly WayOut way_out
    cdef readonly Spot spot
    cdef readonly object tracer
    cdef object blocking_leg
    cdef list idle_legs
    cdef public object link_cache
    cdef Measures _measures

    cpdef Measures measures(self)
