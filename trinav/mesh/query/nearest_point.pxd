cimport cython

from ..data.filtered_mesh cimport FilteredMesh
from .raycast cimport Ray
from .nearest_triangles cimport NearestTriangles
from .point_location cimport Location

cdef int PLAIN

@cython.final
cdef class NearestPoint:
    cdef readonly FilteredMesh filtered, bare
    cdef double _inner, _outer
    cdef readonly NearestTriangles nearby
    cdef Location _bare_start
    cdef Ray _bare_ray

    @cython.locals(is_forbidden=bint)
    cpdef bint snap(self, Location location, tuple point) except -1
    cpdef bint nudge(self, Location location, tuple point) except -1
    cpdef bint leap(self, Location location, tuple point) except -1
    cdef bint _put_within(self, Location location, tuple point, double limit) except -1
    cpdef list places(self, Location location, list points, Location start)
