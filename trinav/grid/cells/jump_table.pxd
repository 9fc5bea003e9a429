cimport cython

from ...scene.query_filter cimport QueryFilter
from .cell_layout cimport CellLayout
from .doors cimport Doors

cdef int _LONGEST_JUMP, _HAS_CUT, _BY_DOOR, _MOVES, _JUNCTIONS, _FORWARD, _BACKWARD, _STAGES

@cython.final
cdef class JumpTable:
    cdef readonly int width, height
    cdef CellLayout layout
    cdef Doors doors
    cdef bint diagonal, has_terrain, has_junctions, marks_doors
    cdef int[::1] kinds, offsets, across, down, beside
    cdef readonly unsigned char[::1] flags, linked, moves, turns
    cdef unsigned char[::1] uneven
    cdef readonly short[::1] jumps

    cdef bint is_open(self, int cell) noexcept
    cdef bint is_open_for(self, int cell, QueryFilter keys) noexcept
    @cython.locals(direction=int)
    cdef int moves_for(self, int cell, QueryFilter keys) noexcept
    @cython.locals(around=int, cut=int, direction=int)
    cdef int moves_among(self, int own) noexcept
    @cython.locals(ring=int, moves=int)
    cdef inline int _uncut_moves(self, int around) noexcept
    @cython.locals(cell=int)
    cdef int mark_doors(self) except -1
    @cython.locals(doors=int, flags=int, direction=int)
    cdef void _mark_uneven(self, int cell) noexcept
    @cython.locals(stage=int, column=int)
    cdef int refresh(self, int left, int top, int right, int bottom) except -1
    @cython.locals(count=int, start=int, cell=int)
    cdef void _work_on(self, int stage, int left, int top, int right, int bottom) noexcept
    @cython.locals(around=int, any_flags=int, flags=int, direction=int, ring=int, to_right=int, to_left=int)
    cdef inline void _find_moves(self, int cell) noexcept
    @cython.locals(found=int, direction=int, neighbour=int)
    cdef inline bint _is_junction(self, int cell) noexcept
    @cython.locals(jump=int, ahead=int, before=int)
    cdef inline bint _find_jump(self, int cell, int direction) noexcept
    cdef void _pass_back(self, int cell, int direction) noexcept
