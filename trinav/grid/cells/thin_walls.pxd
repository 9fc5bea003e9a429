cimport cython
from libc cimport math

from ..._core.stack cimport Stack
from .cell_layout cimport CellLayout
from .raster cimport Raster
from .wall_index cimport WallIndex

cdef int _SOLID, _ON_EDGE, _LINE, _THIN, _MOST_CAPS
cdef double _BAND, _PROBE, _OTHER_PROBE, _COARSE, _PARALLEL, _STRAYING

@cython.final
cdef class ThinWalls:
    cdef WallIndex walls
    cdef Raster raster
    cdef CellLayout layout
    cdef double pitch_u, pitch_v, line, first, last, depth, drift, band
    cdef int side, column, row
    cdef double[::1] corners
    cdef int[::1] directions

    cdef void classify(self, Stack batch) noexcept
    @cython.locals(index=int, role=int, has_thin=bint)
    cdef bint set_roles(self, Stack batch, int first, int most) noexcept
    @cython.locals(_=int)
    cdef void add_caps(self, Stack batch) noexcept
    @cython.locals(index=int, wall=int, has_caps=bint)
    cdef bint _add_caps(self, Stack batch) noexcept
    @cython.locals(direction=int, column=int, row=int, lines=int, places=int, line=int, first=int, place=int)
    cdef void cut(self, int wall) noexcept
    @cython.locals(at=int)
    cdef inline double _length(self, int wall) noexcept
    cdef inline int _role(self, int wall) noexcept
    @cython.locals(at=int, line=double)
    cdef bint _find_edge(self, int wall) noexcept
    @cython.locals(side=int, at=int, sign=double, beyond=double)
    cdef void _try_hexagon(self, double a_x, double a_y, double b_x, double b_y) noexcept
    cdef inline bint _try(self, int side, double a_off, double b_off, double pitch, double a_along, double b_along) noexcept
    @cython.locals(at=int, slot=int, other=int)
    cdef bint _is_backed(self, int wall, double share) noexcept
    @cython.locals(at=int, slot=int, other=int, is_before=bint, is_after=bint)
    cdef bint _is_cap(self, int wall) noexcept
