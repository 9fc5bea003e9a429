cimport cython

from ..._core.heap cimport Heap
from ..._core.stack cimport IndexSet
from .steiner_graph cimport SteinerGraph
from .bucket_queue cimport BucketQueue

cdef int UNREACHED, SAMPLING, LOADING, GROUPING, MEASURING, READY, GIVEN_UP
cdef double RENEWAL_STEPS, RENEWAL_WEAR

@cython.final
cdef class CostLandmarks:
    cdef SteinerGraph graph
    cdef int[::1] nearness, _order, _nearest, _sums, _parts, _farthest, _due
    cdef double quantum
    cdef long long searched, _wear, _removed_links, _generation, _work, _cursor, _sample_work, _round_began
    cdef int _stage, _landmark, _slack, _part_count, _due_count
    cdef BucketQueue _column
    cdef Heap _open
    cdef CostLandmarks _successor
    cdef IndexSet _unchecked

    cpdef bint is_built(self) noexcept
    cpdef bint is_ready(self) noexcept
    cdef bint holds_since(self, long long moment) noexcept
    cdef int unchecked_count(self) noexcept
    cdef inline bint _is_in_round(self) noexcept
    cpdef Py_ssize_t improve(self, long long steps) except -1
    cdef Py_ssize_t make_ready(self, long long steps) except -1
    @cython.locals(was_in_round=bint)
    cdef Py_ssize_t _work_for(self, long long steps, bint renews) except -1
    cdef inline bint _step(self) except -1
    @cython.locals(successor=CostLandmarks, count=int, is_worn=bint)
    cdef bint _renew(self) except -1
    cdef int _begin_measuring(self) except -1
    cdef long long _count_removed_links(self) noexcept
    cdef inline int make_room(self) except -1
    cdef int _begin(self) except -1
    cdef int _sample(self) except -1
    cdef int _sort_vertices(self) except -1
    cdef int _load(self) except -1
    @cython.locals(nearness=int, edge=int, arc=int)
    cdef inline void _spread(self) except *
    cdef inline int _reach(self, int node, int nearness) except -1
    @cython.locals(is_first=bint, distance=int)
    cdef inline int _read_column(self) except -1
    cdef inline double _worth(self, int node) noexcept
    cdef int _next_landmark(self) except -1
    @cython.locals(is_gone=bint, nearness=int, node=int, first=int, last=int, edge=int, arc=int)
    cdef bint _repair(self) except -1
    @cython.locals(count=int, index=int)
    cdef bint _begin_round(self) except -1
    cdef inline bint _is_gone(self, int node) except -1
    @cython.locals(landmark=int, nearness=int)
    cdef inline int _raise(self, int node, int target, int quanta, int first, int last) except -1
    cdef inline int _quanta(self, double cost, double scale) noexcept
