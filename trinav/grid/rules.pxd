cimport cython
from libc cimport math

from .board cimport Board
from .ends cimport End, Ends
from .islands cimport Islands
from .walls cimport Walls

@cython.final
cdef class Rules:
    cdef readonly object ground
    cdef Board board
    cdef Walls walls
    cdef Islands islands
    cdef Ends ends
    cdef bint counts_steps, can_jump, weighted, has_links
    cdef double straight, diagonal, scale, long_step, short_step, least_weight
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
