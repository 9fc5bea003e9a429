cimport cython
from libc cimport math

from ..._core.heap cimport Heap
from ..cells.blocked cimport Blocked
from .costs cimport MoveCosts
from ..cells.jump_table cimport JumpTable
from ..cells.links cimport Hop

cdef int _BUCKETS, _WORK_PER_STEP

@cython.final
cdef class Field:
    cdef MoveCosts move_costs
    cdef Blocked blocked
    cdef Heap heap
    cdef double[::1] costs, entry_costs
    cdef int[::1] heads, entries, bounds
    cdef Py_ssize_t stride, offset
    cdef int entry_count, waiting, spare, bucket
    cdef bint is_bound, links
    cdef double base, width, per_width, units

    cdef int lower_costs(self, object costs) except -1
    cdef int lower_bounds(self, int[::1] bounds, int stride, int offset, double units) except -1
    cdef inline double _in_units(self, double cost) noexcept
    cdef inline double _cost_at(self, int cell) noexcept
    cdef inline void _store(self, int cell, double cost) noexcept
    cdef int seed(self, int cell, double cost) except -1
    cdef int seed_around(self, int cell) except -1
    cdef bint is_done(self) noexcept
    @cython.locals(work="long long", entry=int, cell=int, cost=double)
    cdef Py_ssize_t advance(self, long long steps) except -1
    @cython.locals(work=int, cost=double)
    cdef int _next_bucket(self) except -1
    @cython.locals(moves=int, direction=int, other=int, here=double, there=double, weight=double)
    cdef inline int _expand(self, int cell, double cost) except -1
    @cython.locals(hop=Hop)
    cdef int _hop(self, int cell, double cost) except -1
    @cython.locals(buckets=int, ahead=double)
    cdef inline int _reach(self, int cell, double cost) except -1
    @cython.locals(entry=int)
    cdef inline int _enter(self, int cell, double cost, int bucket) except -1
    cdef int _new_entry(self) except -1
