cimport cython

from ..data.triangulation cimport Triangulation, following, preceding

@cython.final
cdef class Alcoves:
    cdef readonly Triangulation mesh
    cdef readonly int waiting
    cdef unsigned char[::1] _core, _is_queued
    cdef int[::1] _queue, _round
    cdef int _head, _left_in_round, _rounds

    cpdef int advance(self, int steps) noexcept
    cdef void _try_vertex(self, int vertex) noexcept
    cdef inline bint _is_rim(self, int edge) noexcept
    cdef bint _is_ear(self, int first) noexcept
    cdef void _cut_ear(self, int first) noexcept
    cdef void _enqueue(self, int vertex) noexcept
