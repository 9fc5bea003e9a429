cimport cython

from .._core.arguments cimport as_number, as_point
from ..mesh.areas.visibility_polygon cimport VisibilityPolygon

@cython.final
cdef class Views:
    cdef object _pathfinders, _concealment, _outlines
    cdef bint _conceals
    cdef long long _version
    cdef VisibilityPolygon _on_floor
    cdef dict _lookouts

    cdef object _any_concealment(self)
    cdef bint _is_clear(self, tuple start, tuple end) except -1
    @cython.locals(reach=double)
    cpdef object seen_from(self, object point, object distance, object heading, object angle)
