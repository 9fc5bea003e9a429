cimport cython
from libc cimport math

from .cell_layout cimport CellLayout
from .clearance cimport Clearance
from .jump_table cimport JumpTable
from .wall_index cimport WallIndex

cdef int _RAYS, _MOST_MOVES

@cython.final
cdef class End:
    cdef readonly tuple point
    cdef readonly double x, y
    cdef readonly int cell

@cython.final
cdef class Endpoints:
    cdef JumpTable table
    cdef CellLayout layout
    cdef WallIndex walls
    cdef Clearance body
    cdef double radius, epsilon, x, y, best_x, best_y, away_x, away_y

    @cython.locals(x=double, y=double, cell=int, is_open=bint, is_floor=bint)
    cdef End place(self, tuple point, tuple other, End spare=*)
    cdef bint stand_on_floor(self, double x, double y) except -1
    cdef End centre(self, int cell)
    cdef double leg(self, End end) noexcept
    cdef inline bint _is_on_map(self) noexcept
    @cython.locals(end=End)
    cdef inline End _end(self, tuple point, int cell, End spare)
    @cython.locals(walls=WallIndex, slot=int, wall=int, across=double, down=double, inset=double, along=double)
    cdef bint _find_floor(self) except -1
    @cython.locals(walls=WallIndex, slot=int, _=int)
    cdef bint _stand_near(self, double x, double y) noexcept
    @cython.locals(walls=WallIndex, count=int, kept=int, nearest=int, least=double, slot=int, wall=int)
    cdef int _gather_foremost(self) noexcept
    @cython.locals(walls=WallIndex)
    cdef inline bint _is_behind(self, int at) noexcept
    @cython.locals(other=int, low=double, high=double, shift=double)
    cdef bint _slide(self, int slot, double x, double y) noexcept
    @cython.locals(walls=WallIndex)
    cdef double _depth(self, int slot, double x, double y) noexcept
    @cython.locals(
        home_column=int, home_row=int, best=int, least=double, horizon=int, ring=int, row=int, column=int, stride=int
    )
    cdef int nearest_in_sight(self, bint as_body) noexcept
    @cython.locals(walls=WallIndex, at=int, way=int, most=double, margin=double, sign=double, away_x=double, away_y=double)
    cdef double _face(self, int wall) noexcept
    @cython.locals(ray=int)
    cdef bint _sees_beyond(self, double distance) noexcept
