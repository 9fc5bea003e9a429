cimport cython
from libc cimport math

from ..._core.stack cimport Stack
from .raster cimport Raster
from .wall_index cimport WallIndex

cdef double _PROBE

@cython.final
cdef class FloorUnion:
    cdef WallIndex walls
    cdef Raster raster
    cdef double tolerance, x, y

    @cython.locals(at=Py_ssize_t, slot=int, wall=int, a_x=double, a_y=double, b_x=double, b_y=double)
    cdef int join(self, Stack new_walls) except -1
    @cython.locals(slot=int, corner=int)
    cdef void _snap(self, Py_ssize_t at) noexcept
    @cython.locals(at=int, touches=int, x=double, y=double)
    cdef int _meet(self, double a_x, double a_y, double b_x, double b_y, list own, int wall, list other) except -1
    cdef int _touch(self, double a_x, double a_y, double b_x, double b_y, list places, double x, double y) except -1
    @cython.locals(x=double, y=double)
    cdef list _pieces(self, double a_x, double a_y, double b_x, double b_y, list places)
    @cython.locals(a_x=double, a_y=double, b_x=double, b_y=double)
    cdef int _probe(self, tuple piece, int side) except -1
    @cython.locals(at=Py_ssize_t, is_inside=bint)
    cdef bint _is_covered(self, tuple piece, int side) except -1
    @cython.locals(at=Py_ssize_t, left=double, top=double, right=double, bottom=double)
    cdef int _gather_covered(self) noexcept
