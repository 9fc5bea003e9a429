cimport cython
from libc cimport math

from ..._core.heap cimport Heap
from .cell_layout cimport CellLayout
from .endpoints cimport Endpoints
from .jump_table cimport JumpTable
from .occupancy cimport Occupancy
from .wall_index cimport WallIndex

cdef int _FIRST_REACH, _NO_ROOM, _TOO_NEAR
cdef double _UNREACHED

@cython.final
cdef class WayOut:
    cdef Occupancy occupancy
    cdef JumpTable table
    cdef Endpoints ends
    cdef WallIndex walls
    cdef CellLayout layout
    cdef Heap heap
    cdef frozenset shunned
    cdef int left, top, width, height
    cdef int[::1] flags, parents
    cdef double[::1] distances

    cdef list find(self, tuple point, bint by_line, frozenset shunned)
    @cython.locals(reach=int, place=int)
    cdef list _leave(self, bint by_line)
    @cython.locals(column=int, row=int, at=Py_ssize_t, start=int, place=int)
    cdef int _draw(self, int reach) except -1
    @cython.locals(place=int)
    cdef int _first_place(self) except -2
    @cython.locals(direction=int, distance=double)
    cdef int _search(self, int first, bint by_line) except -3
    cdef inline int _beside(self, int place, int direction) noexcept
    cdef inline int _cell(self, int place) noexcept
    cdef inline int _place(self, int cell) noexcept
    cdef inline double _x(self, int place) noexcept
    cdef inline double _y(self, int place) noexcept
    cdef inline double _gap(self, int place, double x, double y) noexcept
