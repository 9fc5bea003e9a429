cimport cython

from ..._core.stack cimport Stack
from ..cells.blocked cimport Blocked
from ..cells.jump_table cimport JumpTable

cdef int _BESIDE, _BLOCKED, _NOWHERE

@cython.final
cdef class BlockedMarks:
    cdef int width, height
    cdef unsigned char[::1] cells
    cdef int[::1] _spans
    cdef Stack _centres

    @cython.locals(index=int, cell=int)
    cdef int mark(self, Blocked blocked, JumpTable table) except -1
    @cython.locals(bits=int, direction=int)
    cdef int around(self, int cell, JumpTable table) noexcept
    @cython.locals(line=int, place=int, stride=int, first=int, last=int, moves=int)
    cdef int first_ahead(self, int x, int y, int direction, int most) noexcept
    @cython.locals(x=int, y=int, offset=int, other=int)
    cdef void _mark_around(self, int cell, bint is_marked) noexcept
    cdef inline void _widen(self, int line, int place, bint is_marked) noexcept
