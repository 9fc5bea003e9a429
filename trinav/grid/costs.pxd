cimport cython
from libc cimport math

from .jump_table cimport JumpTable
from .endpoints cimport End, Endpoints
from .islands cimport Islands
from .wall_index cimport WallIndex

@cython.final
cdef class MoveCosts:
    cdef readonly object filtered
    cdef JumpTable table
    cdef WallIndex walls
    cdef Islands islands
    cdef Endpoints ends
    cdef bint counts_moves, can_jump, weighted, has_links
    cdef double straight, diagonal, scale, long_move, short_move, least_weight
    cdef double[::1] weights
    cdef list hops
    cdef dict leaving, arriving

    cdef double weight(self, int cell) noexcept
    @cython.locals(
        across=double, down=double, cost=double, column=int, row=int, cell=int, share=double, mean=double,
        weight=double, crossed=int,
    )
    cdef double line_cost(self, double a_x, double a_y, double b_x, double b_y) noexcept
    cdef double link_cost(self, double pixels) noexcept
    cdef int update_hops(self) except -1
    cdef double _leg_cost(self, End end) noexcept
    cdef inline double _whole(self, double number) noexcept
