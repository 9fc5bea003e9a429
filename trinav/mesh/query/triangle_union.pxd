cimport cython

from ..._core.stack cimport IndexSet, Stack
from ..data.triangulation cimport Triangulation, following, preceding

cdef object _items(Stack stack)

@cython.final
cdef class TriangleUnion:
    cdef Triangulation mesh
    cdef IndexSet _part, _followed
    cdef Stack _vertices, _ring_ends, _polygon_ends

    @cython.locals(left=cython.int[::1], index=Py_ssize_t)
    cpdef object of(self, int[::1] triangles)
    @cython.locals(head=int, edge=int, leftmost=int)
    cdef int _take_part(self, int seed, int[::1] left) except -1
    @cython.locals(edge=int, index=int)
    cdef int _add_polygon(self, int leftmost) except -1
    cdef int _add_ring(self, int edge) except -1
    cdef inline int _turn_to_part(self, int edge) noexcept
