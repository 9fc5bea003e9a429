cimport cython

from .cell_layout cimport CellLayout

cdef int _LONGEST_JUMP

@cython.final
cdef class JumpTable:
    cdef readonly int width, height
    cdef CellLayout layout
    cdef bint diagonal, has_terrain
    cdef int[::1] kinds, offsets
    cdef readonly unsigned char[::1] flags, linked, moves, turns
    cdef unsigned char[::1] uneven
    cdef readonly short[::1] jumps

    cdef bint is_open(self, int cell) noexcept
    @cython.locals(row=int, column=int, cell=int)
    cdef int refresh(self, int left, int top, int right, int bottom) except -1
    @cython.locals(row=int, column=int, cell=int)
    cdef void _find_jumps(self, int left, int top, int right, int bottom) noexcept
    @cython.locals(around=int, cut=int, direction=int, flags=int, ring=int, moves=int, to_right=int, to_left=int)
    cdef inline void _find_moves(self, int cell) noexcept
    @cython.locals(found=int, direction=int, neighbour=int)
    cdef inline bint _is_junction(self, int cell) noexcept
    @cython.locals(jump=int, ahead=int, before=int)
    cdef inline bint _find_jump(self, int cell, int direction) noexcept
    cdef void _pass_back(self, int cell, int direction) noexcept
