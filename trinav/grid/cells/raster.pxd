cimport cython
from libc cimport math

from ...geometry.polygon cimport Polygon
from .cell_layout cimport CellLayout
from .clearance cimport Clearance

cdef int _SOLID, _ON_EDGE, _LINE, _THIN, _COLLECTED
cdef double _BAND

@cython.final
cdef class Raster:
    cdef CellLayout layout
    cdef int left, top, right, bottom, width, first_row, last_row, ring
    cdef Py_ssize_t wall_count
    cdef long long work
    cdef double epsilon
    cdef double[::1] walls
    cdef int[::1] changes, runs, firsts, lasts
    cdef unsigned char[::1] cuts

    cdef int shrink(self) except -1
    cdef void unclip(self) noexcept
    @cython.locals(at=Py_ssize_t, low_u=double, low_v=double, high_u=double, high_v=double)
    cdef void clip(self, double margin) noexcept
    cdef int load(self, Polygon polygon, bint is_floor) except -1
    @cython.locals(ring=int, vertex=int, before=int, a=int, b=int)
    cdef int load_part(self, Polygon polygon, bint is_floor, int first, int most) except -1
    @cython.locals(at=Py_ssize_t)
    cdef int load_wall(self, double a_x, double a_y, double b_x, double b_y) except -1
    @cython.locals(at=Py_ssize_t, row=int, sign=int)
    cdef void fill(self, bint is_floor) noexcept
    @cython.locals(inset=double)
    cdef void stroke(self, double a_x, double a_y, double b_x, double b_y, int role, Clearance body) noexcept
    @cython.locals(at=Py_ssize_t)
    cdef void touch(self, Clearance point) noexcept
    @cython.locals(down=int, across=int)
    cdef void cut_tile(self, int column, int row, int direction) noexcept
    cdef bint has_drawing(self) noexcept
    @cython.locals(size=Py_ssize_t, row=int, column=int, cell=int, reasons=int, flags=int, now=int)
    cdef Py_ssize_t collect(self) except -1
    @cython.locals(row=int, column=int, direction=int, move_u=int, move_v=int, top_u=double, bottom_u=double, inset=double, slack=double)
    cdef void _stroke_cell_by_cell(self, double a_x, double a_y, double b_x, double b_y, int role, Clearance body) noexcept
    @cython.locals(side=int, enters=double, leaves=double)
    cdef inline bint _crosses_cell(self, double x, double y, double across, double down, double inset) noexcept
    @cython.locals(share=double)
    cdef inline bint _is_near(self, double x, double y, double across, double down, double clearance) noexcept
    cdef inline double _reach(self, double by_x, double by_y, double clearance) noexcept
    @cython.locals(row=int, low=double, high=double, top_u=double, bottom_u=double)
    cdef void _enter(self, double a_x, double a_y, double b_x, double b_y, double inset) noexcept
    @cython.locals(row=int, low=double, high=double, half=double, middle=double, first=double, last=double)
    cdef void _widen(self, double a_x, double a_y, double b_x, double b_y, double clearance) noexcept
    @cython.locals(
        direction=int, move_x=int, move_y=int, squared=int, first=int, last=int, line=int, column=int, row=int,
        along=int,
    )
    cdef void _cut(self, double x, double y, double clearance) noexcept
    cdef inline void _cut_move(self, int column, int row, int direction) noexcept
    cdef inline void _close(self, int row, double low, double high) noexcept
    cdef inline void _change(self, int column, int row, int reasons) noexcept
    cdef inline int _row(self, double v) noexcept
    cdef inline int _column(self, double u) noexcept
