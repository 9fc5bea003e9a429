cimport cython
from libc cimport math

from ..._core.arguments cimport as_number
from .costs cimport MoveCosts
from ..cells.jump_table cimport JumpTable
from .landmarks cimport Landmarks
from ..cells.links cimport Hop

cdef int _MOST_SHORTCUTS, _NONE, _EUCLIDEAN
cdef double _LEAN, _FAR

@cython.final
cdef class Estimate:
    cdef JumpTable table
    cdef MoveCosts move_costs
    cdef Landmarks landmarks
    cdef object heuristic
    cdef double[::1] shortcuts, terms
    cdef bint is_backward, is_guided, is_plain, is_simple
    cdef int target, target_x, target_y, shortcut_count
    cdef double cheap_x, cheap_y, from_cheap, by_line, ceiling

    cdef int clear(self) except -1
    @cython.locals(at=int, is_lowered=bint)
    cdef int aim(
        self, MoveCosts move_costs, int target, int estimate, object heuristic, bint links, bint is_backward
    ) except -1
    @cython.locals(reach=double)
    cdef void _allow_for_cheap_terrain(self) noexcept
    @cython.locals(most=int, best=int, least=double, entrance=int, hop=Hop, cell=int, onward=double, at=int)
    cdef int _allow_for_hops(self) except -1
    cdef int drop_weak_bound(self, int source, double bound) except -1
    @cython.locals(estimate=double, count=Py_ssize_t, landmark=Py_ssize_t, gap=int, most=int, here=Py_ssize_t, there=Py_ssize_t)
    cdef double of(self, int cell, int x, int y) except -1.0
    @cython.locals(estimate=double, by_cheap=double)
    cdef inline double _scaled_estimate(self, int x, int y) except -1.0
    @cython.locals(shortcut=int, at=int, estimate=double)
    cdef inline double _plain_estimate(self, int x, int y) except -1.0
    cdef inline double _term(self, int at, double u, double v) noexcept
    cdef inline double _span(self, double u, double v) noexcept
    cdef double _ask_user(self, int cell) except -1.0
