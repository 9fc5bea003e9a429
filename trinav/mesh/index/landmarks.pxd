cimport cython
from libc cimport math

from ..data.filtered_mesh cimport FilteredMesh
from ..search.heuristic cimport Heuristic
from ..query.raycast cimport Ray
from ..query.nearest_triangles cimport NearestTriangles
from ..search.triangular_expansion cimport TriangularExpansion
from ..query.point_location cimport Location
from ..data.triangulation cimport Triangulation

cdef double FAR
cdef int CORNER

@cython.final
cdef class Landmarks:
    cdef readonly FilteredMesh filtered
    cdef readonly float[::1] distances
    cdef readonly double[::1] places, measured
    cdef public double slack
    cdef unsigned char[::1] is_measured
    cdef int work
    cdef int[::1] _slots
    cdef Location _location
    cdef TriangularExpansion _expansion
    cdef Ray _ray

    @cython.locals(place=int)
    cpdef int place(self, int slot, int landmark, Location location) except -1
    cpdef bint measure(self, tuple point) except -1
    @cython.locals(vertex=int, work=int)
    cpdef int measure_corners(self, int first, int last) except -1
    @cython.locals(x=cython.longlong, y=cython.longlong)
    cdef inline double _straight_to(self, int place) except -1.0

@cython.final
cdef class VertexDistances:
    cdef readonly Landmarks landmarks
    cdef readonly FilteredMesh filtered
    cdef float[::1] distances
    cdef long long[::1] positions

    @cython.locals(slot=int)
    cdef int measure(self, int vertex) except -1
    cdef bint _is_plain_corner(self, int vertex) noexcept

cdef class LandmarkHeuristic(Heuristic):
    cdef VertexDistances measures
    cdef Triangulation mesh
    cdef double[::1] _target

    cdef bint aim(self, Location target) except -1
    @cython.locals(most=double)
    cdef double at_least(self, int vertex) except -1.0
