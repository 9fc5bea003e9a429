cimport cython

from ..._core.stack cimport IndexSet, Stack
from ..data.triangulation cimport Triangulation, following, preceding

cdef int _MOST_EDGES

@cython.final
cdef class WallLines:
    cdef Triangulation mesh
    cdef double[::1] xy
    cdef Stack ends
    cdef IndexSet _seen
    cdef int _solid, _count, _next_edge, _onward

    @cython.locals(triangle=int, first=int, edge=int)
    cdef int read_within(self, long long left, long long top, long long right, long long bottom) except -1
    cdef bint read_more(self) except -1
    @cython.locals(_=int)
    cdef int _read_line(self, int edge, long long left, long long top, long long right, long long bottom) except -1
    cdef inline bint _is_new_wall(self, int edge) noexcept
    cdef int _add(self, int vertex) except -1
