cimport cython

from .._core.arguments cimport as_number, as_point
from ..mesh.areas.visibility_polygon cimport VisibilityPolygon

@cython.final
cdef class Views:
    cdef object _pathfinders
    cdef VisibilityPolygon _on_floor
    cdef dict _lookouts

    @cython.locals(reach=double)
    cpdef object seen_from(self, object point, object distance, object heading, object angle)
