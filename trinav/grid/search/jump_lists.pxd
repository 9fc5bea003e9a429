cimport cython

from ..cells.jump_table cimport JumpTable
from .blocked_marks cimport BlockedMarks
from .costs cimport MoveCosts

cdef int _LONGEST_SWEEP, _MOST_FORKS, _LONGEST_LIST, _LAST_MARK

@cython.final
cdef class JumpLists:
    cdef JumpTable table
    cdef BlockedMarks marks
    cdef long long version
    cdef public Py_ssize_t first_mark
    cdef Py_ssize_t width, node_count, most_kept, free, slot, fetched, target, target_x, target_y, left, top, right, bottom
    cdef bint is_compact
    cdef double[::1] costs, moves
    cdef int[::1] numbers, nodes, places, forks, first_of, across, down

    cdef int follow(self, MoveCosts move_costs) except -1
    @cython.locals(node=int)
    cdef inline int node_at(self, int cell) noexcept
    @cython.locals(above=Py_ssize_t, below=Py_ssize_t)
    cdef void fetch(self, Py_ssize_t cell) noexcept
    @cython.locals(cell=Py_ssize_t, made=Py_ssize_t, moves=int, sweeps=int, work=int, direction=int, at=Py_ssize_t, place=Py_ssize_t, length=int, is_passed=bint)
    cdef int make(self, Py_ssize_t x, Py_ssize_t y, int arrival, Py_ssize_t node) noexcept
    @cython.locals(direction=int)
    cdef int list_moves(self, int cell, int moves) noexcept
    @cython.locals(fan=int)
    cdef inline int _onward(self, int arrival, int turns) noexcept
    @cython.locals(
        offset=Py_ssize_t, move_x=Py_ssize_t, move_y=Py_ssize_t, is_diagonal=int, left=Py_ssize_t, right=Py_ssize_t,
        swept=int, to_left=int, to_right=int, most_left=int, most_right=int, is_marked=bint, is_even=bint,
        is_cut=bint, found=int, end=Py_ssize_t, count=Py_ssize_t, fork=Py_ssize_t, moves=int, to_column=int, to_row=int,
    )
    cdef inline int _sweep(self, Py_ssize_t cell, Py_ssize_t x, Py_ssize_t y, int direction) noexcept
    cdef inline bint _is_junction(self, Py_ssize_t cell) noexcept
    @cython.locals(length=int, ahead=Py_ssize_t)
    cdef inline void _jump(self, Py_ssize_t cell, Py_ssize_t x, Py_ssize_t y, double cost, int direction) noexcept
    cdef inline void _add(self, Py_ssize_t cell, double cost, int direction, int length) noexcept
    @cython.locals(slot=Py_ssize_t)
    cdef inline void _close(self, int work) noexcept
    cdef inline void _pass_over(self, Py_ssize_t x, Py_ssize_t y, int direction, int length) noexcept
