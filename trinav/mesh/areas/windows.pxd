cimport cython
from libc cimport math

from ..._core.heap cimport Heap
from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport Triangulation, following

cdef double FAR, TINY, NOISE, SLACK, MOST_SLACK
cdef int MOST_KEPT

@cython.final
cdef class Window:
    cdef double first, last, along, away, cost, weight
    cdef int behind, next
    cdef bint is_fresh

    cdef inline double cost_at(self, double place) noexcept
    cdef inline double slope_at(self, double place) noexcept
    cdef inline double least(self) noexcept

@cython.final
cdef class Edge:
    cdef double x, y, length, run, rise, weight, key
    cdef int half, window, crossing, crossings
    cdef bint is_border

@cython.final
cdef class Windows:
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef double limit
    cdef bint is_weighted, is_rough
    cdef list _edges, _windows
    cdef int _edge_count, _window_count, _win_slots
    cdef int[::1] _numbers
    cdef Heap _queue
    cdef Window _offered
    cdef double[::1] _wins

    cdef int clear(self, double limit, bint is_weighted) except -1
    cdef int release(self) except -1
    cdef inline double weight(self, int triangle) noexcept
    cdef inline Window window(self, int number)
    @cython.locals(edge=Edge)
    cdef Edge edge(self, int half)
    cdef inline double slack(self, double walk) noexcept
    cdef bint reaches(self, int corner) except -1
    @cython.locals(edge=Edge)
    cdef Edge pop(self)
    cdef void offer(self, Edge edge, int behind, double first, double last, double x, double y, double cost) except *
    cdef int _follow_border(self, Edge edge, double start, double cost, double end) except -1
    @cython.locals(slot=int)
    cdef void _lower(self, Edge edge, double first, double last) except *
    cdef inline int _win_gap(self, double first, double last) except -1
    cdef inline void _win(self, double first, double last, double gain) except *
    cdef inline double _gain(self, Window old, double place) noexcept
    cdef void _compare(self, Window old, double first, double last, double precision) except *
    @cython.locals(_=int)
    cdef void _compare_ends(self, Window old, double first, double last, double at_first, double at_last, double precision) except *
    @cython.locals(before=int, after=int)
    cdef int _insert(self, Edge edge, double first, double last, double sliver) except -1
    cdef int _copy(self, Window model, double first, double last, int after) except -1
