cimport cython
from libc cimport math

from .._core.heap cimport Heap
from .._core.arguments cimport as_number
from .jump_table cimport JumpTable
from .landmarks cimport Landmarks
from .costs cimport MoveCosts

cdef int _LONGEST_SWEEP, _WORK_PER_STEP, _MOST_SHORTCUTS
cdef double _LEAN

@cython.final
cdef class GridAStar:
    cdef JumpTable table
    cdef MoveCosts move_costs
    cdef Landmarks landmarks
    cdef Heap heap
    cdef double[::1] costs, shortcuts
    cdef int[::1] notes, direction_x, direction_y
    cdef dict hops
    cdef object heuristic
    cdef list record
    cdef bint jumping
    cdef public int visit
    cdef int target, target_x, target_y, shortcut_count
    cdef long long expanded, work
    cdef double by_long, by_short, by_line, ceiling

    cdef int reset(self, MoveCosts move_costs, dict hops, bint jumping) except -1
    cdef void aim(self, int target) noexcept
    cdef int guide(self, object estimate, object heuristic) except -1
    @cython.locals(most=int, best=int, least=double, entrance=int, leaving=list, cell=int, price=double, at=int)
    cdef int _allow_for_hops(self) except -1
    cdef int start(self, int source) except -1
    cdef bint is_settled(self, int cell) noexcept
    cdef int parent(self, int cell) noexcept
    cdef Py_ssize_t advance(self, long long steps) except -1
    @cython.locals(arrival=int, x=int, y=int, cost=double, moves=int, direction=int)
    cdef int _expand(self, int cell) except -1
    @cython.locals(fan=int)
    cdef inline int _onward(self, int arrival, int turns) noexcept
    @cython.locals(offset=int, move_x=int, move_y=int, spread=int, left=int, right=int, cell=int, remaining=int)
    cdef inline int _sweep(self, int parent, int x, int y, double cost, int direction) except -1
    @cython.locals(length=int, ahead=int)
    cdef inline int _jump(self, int cell, int x, int y, double cost, int parent, int direction) except -1
    @cython.locals(end=int)
    cdef inline int _go(self, int cell, int x, int y, double cost, int parent, int direction, int length) except -1
    cdef inline double _move_cost(self, int cell, int other, int direction) noexcept
    @cython.locals(other=int, price=double, number=int)
    cdef int _hop(self, int cell, double cost) except -1
    cdef inline int _reach(self, int cell, int x, int y, double cost, int parent, int arrival) except -1
    @cython.locals(shortcut=int, at=int, estimate=double, here=int, there=int, bound=double, corner=int)
    cdef inline double _estimate(self, int x, int y) except -1.0
    cdef inline double _span(self, double across, double down) noexcept
    cdef double _ask_user(self, int cell) except -1.0
    cdef inline bint _is_better(self, int cell, double cost) noexcept
