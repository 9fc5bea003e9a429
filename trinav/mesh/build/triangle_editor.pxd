cimport cython
from libc cimport math

from ..._core.stack cimport IndexSet, Stack
from ..data.triangulation cimport Triangulation, following, preceding

@cython.final
cdef class TriangleEditor:
    cdef Triangulation mesh
    cdef int[::1] flow, _rim
    cdef IndexSet triangles
    cdef Stack removed, suspects

    cdef int begin(self) except -1
    cdef bint is_fixed(self, int edge) noexcept
    cdef void add_flow(self, int edge, int amount) noexcept
    cdef int edge_between(self, int tail, int head) noexcept
    @cython.locals(index=int)
    cdef int split_triangle(self, int triangle, int vertex) except -1
    cdef int split_edge(self, int edge, int vertex) except -1
    cdef bint can_flip(self, int edge) noexcept
    cdef int flip(self, int edge) except -1
    cdef int bend(self, int edge) except -1
    cdef int restore_delaunay(self) except -1
    @cython.locals(one=int, other=int)
    cdef void remove_if_spare(self, int vertex, bint on_border) except *
    @cython.locals(stop=int)
    cdef int _remove(self, int vertex, int one, int other) except -1
    cdef bint _can_collapse(self, int spoke) noexcept
    @cython.locals(side=int)
    cdef int _collapse(self, int spoke) except -1
    @cython.locals(edge=int)
    cdef int _kill(self, int triangle) except -1
    cdef bint _is_between(self, int vertex, int one, int other) noexcept
    @cython.locals(
        ax=cython.longlong, ay=cython.longlong, bx=cython.longlong, by=cython.longlong, cx=cython.longlong,
        cy=cython.longlong,
    )
    cdef inline bint _is_illegal(self, int edge) noexcept
    cdef int _spoke_to(self, int tail, int head) noexcept
    cdef int _new_triangle(self) except -1
    cdef inline void _note_rim(self, int index, int edge, int triangle) noexcept
    @cython.locals(index=int)
    cdef int _make_fan(self, int vertex, int count) except -1
