cimport cython
from libc cimport math

from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport Triangulation, following
from ..query.fan cimport Fan
from ..query.point_location cimport Location
from ..search.triangular_expansion cimport TriangularExpansion
from .view_outlines cimport ViewOutlines

ctypedef long long big

cdef double EPSILON, RAY, WHOLE, RADIANS

cdef int trace_edge(TriangularExpansion expansion, Fan fan, int edge) except -1
cdef big _rounded(double number) noexcept

@cython.final
cdef class VisibilityPolygon:
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef Location _eye
    cdef Fan _fan
    cdef TriangularExpansion _expansion
    cdef ViewOutlines _outlines

    @cython.locals(index=int, parts=list)
    cpdef object seen_from(self, tuple point, double distance, double heading, double angle)
    @cython.locals(index=int, x=big, y=big)
    cdef int _trace_cone(self, double right_angle, double left_angle) except -1
    cdef bint _is_inside(self, int edge, big x, big y) noexcept
    @cython.locals(index=int)
    cdef bint _is_clear_of_walls(self) noexcept
