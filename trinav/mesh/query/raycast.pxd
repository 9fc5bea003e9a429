cimport cython
from libc cimport math

from ..data.filtered_mesh cimport FilteredMesh
from .point_location cimport Location
from ..data.triangulation cimport Triangulation, following, preceding

cdef double EPSILON
cdef int DEAD_END, UNCLEAR, STOPPED

@cython.final
cdef class Ray:
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef int wall
    cdef double share, cost, miss
    cdef bint recording, is_mixed
    cdef int[::1] crossed
    cdef int crossings
    cdef long long _start_x, _start_y, _end_x, _end_y
    cdef double length, _paid, _weight, _pivot_along
    cdef int _pivot, _triangle

    cdef int shoot(self, Location start, long long x, long long y) except -2
    @cython.locals(is_plain=bint)
    cdef int trace(self, int triangle, long long x, long long y, long long end_x, long long end_y) except -2
    cdef double share_at_crossing(self, int edge) noexcept
    @cython.locals(edge=int, corner=int, found=int, straddles=bint)
    cdef inline int _exit(self, Py_ssize_t triangle, long long x, long long y) noexcept
    @cython.locals(is_left=cython.longlong, onward=Py_ssize_t)
    cdef inline int _skip(self, Py_ssize_t edge, long long x, long long y) noexcept
    cdef inline int _cross(self, int edge) except -1
    @cython.locals(leaving=int)
    cdef int _swerve(self, int wall) except -2
    cdef inline bint _take_pivot(self, int vertex) noexcept
    cdef int _turn(self, int edge) except -2
    cdef bint _faces_end(self, int edge) noexcept
    cdef double _lead(self, int vertex) noexcept
    cdef inline long long _offset(self, int vertex) noexcept
    cdef inline bint _is_on_line(self, int vertex) noexcept
    cdef inline double _along(self, int vertex) noexcept
    cdef double _along_crossing(self, int edge) noexcept
    @cython.locals(edge=int)
    cdef void _pay(self, int triangle, double along) noexcept
    cdef inline bint _has_border(self, int triangle) noexcept
    cdef bint _runs_along(self, int edge) noexcept
