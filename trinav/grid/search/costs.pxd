cimport cython
from libc cimport math

from ...scene.query_filter cimport QueryFilter
from ..cells.blocked cimport Blocked
from ..cells.cell_layout cimport CellLayout
from ..cells.endpoints cimport End, Endpoints
from ..cells.filtered_grid cimport FilteredGrid
from ..cells.islands cimport Islands
from ..cells.jump_table cimport JumpTable
from ..cells.links cimport Hop, Links
from ..cells.wall_index cimport WallIndex

cdef double _FORBIDDEN

@cython.final
cdef class MoveCosts:
    cdef readonly FilteredGrid filtered
    cdef CellLayout layout
    cdef JumpTable table
    cdef WallIndex walls
    cdef Islands islands
    cdef Endpoints ends
    cdef Links links
    cdef QueryFilter keys
    cdef MoveCosts unlocked
    cdef dict overrides
    cdef int cheap_left, cheap_top, cheap_right, cheap_bottom
    cdef bint entry_costs, counts_moves, can_jump, weighted
    cdef double scale, least_move, by_link, by_line, least_weight, savings, mean_weight
    cdef double[::1] moves, terms, weights
    cdef long long version, unguided

    @cython.locals(kind=int, weight=double, longest=double)
    cdef int _weigh(self) except -1
    cdef int refresh(self) except -1
    cdef int select(self) except -1
    cdef bint is_open(self, int cell) noexcept
    cdef int moves_from(self, int cell) noexcept
    cpdef list way_out(self, tuple point, bint by_line=*, frozenset shunned=*)
    cdef int nearest(self, tuple point) except -2
    @cython.locals(slot=int)
    cdef bint _touches_obstacle(self, double x, double y) noexcept
    cdef double move_cost(self, int cell, int direction) noexcept
    cdef double hop_cost(self, Hop hop) noexcept
    cdef double leg_cost(self, End end) noexcept
    @cython.locals(cell=int, offset=int, count=int, total=double, moves=double, is_run=bint, is_inside=bint, _=int)
    cdef inline double _mean_along_run(self, double x, double y, double across, double down) noexcept
    @cython.locals(share=double, mean=double, weight=double, cell=int)
    cdef double _mean_along_line(
        self, double a_x, double a_y, double across, double down, double length, Blocked blocked
    ) noexcept
    @cython.locals(cost=double, mean=double)
    cdef double line_cost(self, double a_x, double a_y, double b_x, double b_y, Blocked blocked) noexcept
    @cython.locals(u=double, v=double)
    cdef inline double _counted_cost(self, double across, double down) noexcept
    cdef inline double _whole(self, double number) noexcept
