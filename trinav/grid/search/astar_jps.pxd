cimport cython

from ..._core.heap cimport Heap
from ..cells.jump_table cimport JumpTable
from .estimate cimport Estimate
from .jump_lists cimport JumpLists
from .costs cimport MoveCosts
from ..cells.blocked cimport Blocked, moves_past
from .blocked_marks cimport BlockedMarks
from ..cells.links cimport Hop

cdef int _LONGEST_SWEEP, _WORK_PER_STEP
cdef double _NO_KEY, _SURELY_LESS

@cython.final
cdef class GridAStar:
    cdef JumpTable table
    cdef MoveCosts move_costs
    cdef Estimate estimate
    cdef Heap heap
    cdef JumpLists lists
    cdef int slot, left, top, right, bottom
    cdef double[::1] costs, gains, keys
    cdef int[::1] notes, gainers, direction_x, direction_y
    cdef Blocked blocked
    cdef BlockedMarks marks
    cdef list record, taken
    cdef bint keeps_lists, jumping, has_links, is_backward, is_marked, reopens
    cdef public int visit
    cdef int held, target, target_x, target_y, open_work
    cdef long long expanded, work
    cdef double held_key, limit, own_share

    cdef int reset(self, MoveCosts move_costs, bint links, bint jumping, bint is_backward) except -1
    cdef int mark_blocked(self) except -1
    cdef void aim(self, int target) noexcept
    cdef int guide(self, int estimate, object heuristic) except -1
    cdef int start(self, int source, double cost) except -1
    cdef bint is_exhausted(self) noexcept
    cdef inline int _open(self, int cell, double cost, int parent, int arrival) except -1
    cdef inline int _hold_or_push(self, int cell, double key) except -1
    cdef bint is_settled(self, int cell) noexcept
    @cython.locals(parent=int, bend=int, heading=int, hop=Hop)
    cdef list stops_to(self, int cell)
    @cython.locals(across=int, down=int, now=int)
    cdef inline int _add_stop(self, list stops, int heading, int cell, int onward) except -9
    @cython.locals(across=int, down=int, swept=int)
    cdef inline int _bend(self, int parent, int cell) noexcept
    cdef Py_ssize_t advance(self, long long steps) except -1
    @cython.locals(arrival=int, cost=double, kept=int)
    cdef inline int _expand(self, int cell) except -1
    @cython.locals(x=int, y=int, moves=int, is_beside=bint)
    cdef int _look_around(self, int cell, int arrival, double cost, bint keeps) except -1
    @cython.locals(work=int, direction=int, at=int)
    cdef int _make_list(self, int cell, int x, int y, int moves) except -1
    cdef inline void _pass_over(self, int x, int y, int direction, int length) noexcept
    @cython.locals(at=int)
    cdef inline bint _passes_target(self, int first) noexcept
    @cython.locals(slot=int, cell=int)
    cdef inline int _reach_all(self, int first, int parent, double cost) except -1
    @cython.locals(count=int, direction=int, other=int, at=int, onward=double, is_gain=bint, own=double, weight=double)
    cdef inline int _move_each_way(self, int cell, int x, int y, double cost, int moves) except -1
    @cython.locals(fan=int)
    cdef inline int _onward(self, int arrival, int turns) noexcept
    @cython.locals(offset=int, move_x=int, move_y=int, spread=int, left=int, right=int, cell=int, remaining=int, is_junction=bint, to_left=int, to_right=int, most_left=int, most_right=int)
    cdef inline int _sweep(self, int parent, int x, int y, int direction) except -1
    @cython.locals(length=int, ahead=int)
    cdef inline int _jump(self, int cell, int x, int y, double cost, int direction) except -1
    @cython.locals(end=int)
    cdef inline int _go(self, int cell, double cost, int direction, int length) except -1
    cdef inline double _move_cost(self, int cell, int other, int direction) noexcept
    @cython.locals(other=int, hop=Hop)
    cdef int _hop(self, int cell, double cost) except -1
    cdef inline int _reach(self, int cell, int x, int y, double cost, int parent, int arrival) except -1
    cdef inline bint _is_better(self, int cell, double cost) noexcept
