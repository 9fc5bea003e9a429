cimport cython

from ..._core.heap cimport Heap
from ..cells.cell_layout cimport CellLayout
from ..cells.jump_table cimport JumpTable
from .estimate cimport Estimate
from .jump_lists cimport JumpLists
from .route cimport Trail
from .costs cimport MoveCosts
from ..cells.blocked cimport Blocked, moves_past
from .blocked_marks cimport BlockedMarks
from ..cells.links cimport Hop

cdef int _BUCKETS, _LAST_VISIT, _LAST_ENTRY, _MANHATTAN, _NONE, _TIGHTEST, _WORK_PER_STEP
cdef double _LEAN, _NO_KEY, _SURELY_LESS

@cython.final
cdef class GridAStar:
    cdef JumpTable table
    cdef MoveCosts move_costs
    cdef Estimate estimate
    cdef Heap heap
    cdef CellLayout layout
    cdef readonly JumpLists lists
    cdef public Py_ssize_t last_entry
    cdef Py_ssize_t first_entry, waiting, bucket, goal
    cdef double base, width, per_width, by_longer, by_shorter
    cdef double[::1] costs, gains, keys
    cdef int[::1] notes, heads, entries, gainers, direction_x, direction_y
    cdef Blocked blocked
    cdef BlockedMarks marks
    cdef list record, taken
    cdef bint is_compact, jumping, has_links, is_backward, reopens
    cdef public int visit
    cdef int held, target, target_x, target_y, open_work
    cdef long long expanded, work
    cdef double held_key, limit, own_share

    cdef int reset(self, MoveCosts move_costs, bint links, bint jumping, bint is_backward) except -1
    cdef int mark_blocked(self) except -1
    cdef void aim(self, int target) noexcept
    @cython.locals(is_plain=bint)
    cdef int guide(self, int estimate, object heuristic) except -1
    cdef int start(self, int source, double cost) except -1
    @cython.locals(is_square=bint, is_simple=bint)
    cdef int _make_compact(self, int estimate) except -1
    cdef inline bint is_exhausted(self) noexcept
    cdef bint has_arrived(self) noexcept
    cdef inline int _open(self, Py_ssize_t node, double cost, int parent, int arrival) except -1
    cdef inline int _hold_or_push(self, int cell, double key) except -1
    cdef inline bint _is_settled(self, Py_ssize_t node) noexcept
    @cython.locals(
        width=int, x=int, y=int, node=int, parent=int, heading=int, across=int, down=int, swept=int, swept_x=int,
        swept_y=int, hop=Hop,
    )
    cdef int trace(self, int cell, Trail trail) except -1
    @cython.locals(now=int)
    cdef inline int _turn(self, Trail trail, int heading, int cell, int across, int down) except -9
    cdef inline int _column(self, int node) noexcept
    cdef inline int _row(self, int node) noexcept
    cdef Py_ssize_t advance(self, long long steps) except -1
    @cython.locals(at=Py_ssize_t, node=Py_ssize_t, cost=double)
    cdef int _empty_buckets(self, long long most_work) except -1
    @cython.locals(end=double, bucket=Py_ssize_t)
    cdef inline bint _fill_bucket(self) except -1
    @cython.locals(
        arrival=int, first=Py_ssize_t, after=Py_ssize_t, x=int, y=int, cell=int, slot=Py_ssize_t, other=Py_ssize_t,
        ahead=double, buckets=Py_ssize_t,
    )
    cdef inline int _expand_node(self, Py_ssize_t node, double cost) except -1
    @cython.locals(first=Py_ssize_t)
    cdef inline Py_ssize_t _kept_list(self, Py_ssize_t node, int arrival) noexcept
    @cython.locals(at=Py_ssize_t)
    cdef inline bint _passes_target(self, Py_ssize_t first) noexcept
    @cython.locals(x=int, y=int, across=int, down=int)
    cdef inline double _estimate_at(self, Py_ssize_t node) except -1.0
    @cython.locals(size=Py_ssize_t)
    cdef inline int _make_room(self, Py_ssize_t count) except -1
    @cython.locals(at=Py_ssize_t)
    cdef inline void _enter(self, int node, Py_ssize_t bucket) noexcept
    cdef int _empty_heap(self, long long most_work) except -1
    @cython.locals(arrival=int, cost=double, x=int, y=int, moves=int, is_beside=bint)
    cdef inline int _expand_cell(self, int cell) except -1
    @cython.locals(slot=int, cell=int, weight=double)
    cdef int _reach_all(self, int first, int parent, double cost) except -1
    @cython.locals(count=int, direction=int, other=int, at=int, onward=double, is_gain=bint, own=double, weight=double)
    cdef inline int _move_each_way(self, int cell, int x, int y, double cost, int moves) except -1
    @cython.locals(other=int, hop=Hop)
    cdef int _hop(self, int cell, double cost) except -1
    @cython.locals(cell=int, node=int)
    cdef int _reach(self, int x, int y, double cost, int parent, int arrival) except -1
    cdef inline bint _is_better(self, int node, double cost) noexcept
