cimport cython
from libc cimport math

from ..data.filtered_mesh cimport FilteredMesh
from ..query.raycast cimport Ray
from ..query.polyline cimport Polyline
from ..query.point_location cimport Location
from ..data.triangulation cimport Triangulation, following

cdef double FAR, EPSILON

@cython.final
cdef class Refraction:
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef bint done
    cdef double cost, _stride, _first_stride
    cdef Polyline _polyline
    cdef Location _start
    cdef Ray _ray
    cdef int _passes, _work, _count
    cdef double[::1] _xy, _costs
    cdef int[::1] _facts

    cdef int begin(self) except -1
    cdef int advance(self, int steps) except -1
    @cython.locals(layer=int, previous=int, index=int)
    cdef int _round(self) except -1
    cdef int _add_crossings(self, int layer, double end_x, double end_y) except -1
    cdef double _share_on_line(self, int edge, double ax, double ay, double bx, double by) noexcept
    @cython.locals(edge=int, is_repeat=bint, is_near=bint)
    cdef int _add_neighbours(self, int triangle, double x, double y) except -1
    cdef int _add_along(self, int edge, double x, double y) except -1
    @cython.locals(choice=int, before=int)
    cdef int _connect(self, int layer, int first) except -1
    cdef int _relax(self, int before, int choice) except -1
    cdef int _trace(self, int choice, int triangle, double x, double y) except -2
    @cython.locals(index=int)
    cdef bint _drop_points(self) except -1
    cdef int _adopt(self, int choice) except -1
    cdef bint _is_border(self, int edge) noexcept
    cdef bint _is_apart(self, double ax, double ay, double bx, double by) noexcept
    cdef int _add(self, double x, double y, int vertex) except -1
