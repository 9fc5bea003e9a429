cimport cython
from libc cimport math

from ...path cimport Path, make_path
from .raycast cimport Ray
from .point_location cimport Location
from ..data.triangulation cimport Triangulation

cdef double BLOCKED

@cython.final
cdef class Polyline:
    cdef Triangulation mesh
    cdef int count, room
    cdef double[::1] xy
    cdef int[::1] vertices

    cdef int begin(self, Triangulation mesh, Location start) except -1
    cdef int add_location(self, Location location) except -1
    cdef int add_vertex(self, int vertex) except -1
    cdef inline int add(self, double x, double y, int vertex) except -1
    cdef int grow(self) except -1
    cdef void reverse_from(self, int first) noexcept
    @cython.locals(index=Py_ssize_t, kept=Py_ssize_t)
    cdef double straighten(self) noexcept
    @cython.locals(index=int, triangle=int, x=cython.longlong, y=cython.longlong)
    cdef double price(self, Ray ray, Location start) except -1.0
    cdef double rounded(self, double cost, double length) noexcept
    @cython.locals(index=int, points=list, made=list)
    cdef Path to_path(self, tuple start, tuple goal, double length, double cost, bint complete, object tracer)
    cdef inline void _set(self, int index, double x, double y, int vertex) noexcept
