cimport cython
from libc cimport math

from ..data.filtered_mesh cimport FilteredMesh
from .nearest_triangles cimport NearestTriangles
from ..data.triangulation cimport Triangulation, following

cdef double EPSILON, FORBIDDEN
cdef int DEAD_END

@cython.final
cdef class Location:
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef NearestTriangles _nearby
    cdef readonly tuple point
    cdef readonly long long x, y
    cdef readonly int triangle
    cdef bint strictly_inside
    cdef int _fetched

    cpdef bint put(self, tuple point) except -1
    cdef int fetch(self, tuple one, tuple other) except -1
    cdef bint settle(self, double pixel_x, double pixel_y, int hint) except -1
    @cython.locals(triangle=Py_ssize_t, least=cython.longlong, side=int, onward=int)
    cdef inline bint _walk_floor(self) noexcept
    cdef int start_nearby(self, NearestTriangles nearby, bint through_walls) except -1
    cdef int put_nearest_on(self, int edge, NearestTriangles nearby) except -1
    cdef int touching(self) except -1
    @cython.locals(edge=int)
    cdef bint is_on_vertex(self) noexcept
    cpdef set islands(self)
    cpdef bint is_joined_to(self, Location other) except -1
    @cython.locals(x=cython.longlong, y=cython.longlong, corner=int, stride=double)
    cdef void _enter(self, int edge, double share) noexcept
