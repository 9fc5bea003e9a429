cimport cython

from .graph cimport Graph
from .ground cimport Ground
from .labels cimport Labels
from .landmarks cimport Landmarks, Measures
from .ray cimport Ray
from .route cimport Route
from .sight cimport Sight
from .spot cimport Spot
from .standing cimport Standing
from .triangulation cimport following
from .walker cimport Walker
from .wavefront cimport Wavefront

@cython.final
cdef class Index:
    cdef public Labels labels
    cdef public Landmarks landmarks
    cdef public double usual_excess
    cdef public bint is_dense

@cython.final
cdef class Router:
    cdef readonly Ground ground
    cdef readonly Index index
    cdef readonly Graph graph
    cdef readonly Sight sight
    cdef Ray ray
    cdef readonly Walker walker
    cdef readonly Standing standing
    cdef readonly Spot spot
    cdef object blocking_leg
    cdef list idle_legs
    cdef public object link_cache
    cdef public Router tracer
    cdef Measures _measures
    cdef object _lock
    cdef object __weakref__

    cpdef Measures measures(self)
    cpdef Wavefront new_wavefront(self)
    @cython.locals(route=Route, ray=Ray)
    cdef int _trace_corridor(self, list points, object corridor) except -1
