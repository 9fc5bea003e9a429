cimport cython

from ..._core.stack cimport IndexSet
from .triangulation cimport Triangulation, label_regions

cdef int REACH

@cython.final
cdef class Islands:
    cdef Triangulation mesh
    cdef int[::1] numbers, _marks, _queue
    cdef unsigned char[::1] _is_wall
    cdef bint is_current
    cdef int _next_number, _floods, _unreached

    cdef int renew(self, unsigned char[::1] is_wall) except -1
    cdef int mend(self, unsigned char[::1] is_wall, IndexSet triangles) except -1
    @cython.locals(claimed=set)
    cdef bint _flood_all(self, IndexSet triangles) except -1
    @cython.locals(edge=int, old=int, met=int)
    cdef int _flood(self, int seed, int first_flood) noexcept
    @cython.locals(edge=int)
    cdef bint _agree(self, IndexSet triangles) noexcept
    cdef inline bint _has_exit(self, int triangle) noexcept
    cdef int _make_room(self, int changed) except -1
