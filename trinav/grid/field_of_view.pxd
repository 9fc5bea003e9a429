cimport cython
from libc cimport math

from .cell_layout cimport CellLayout
from .journal cimport Backlog
from .occupancy cimport Occupancy

cdef int _MOST_CLEARED

@cython.final
cdef class Canvas:
    cdef object memory, frozen
    cdef unsigned char[::1] cells
    cdef int[::1] marked
    cdef Py_ssize_t count, unused_references

@cython.final
cdef class Sight:
    cdef Backlog backlog
    cdef Occupancy occupancy
    cdef CellLayout layout
    cdef unsigned char[::1] flags, seen
    cdef int[::1] sectors, rows
    cdef list canvases
    cdef Canvas canvas
    cdef int waiting, column, row, out_u, out_v, along_u, along_v
    cdef double limit

    cdef int catch_up(self) except -1
    @cython.locals(at=int, canvas=Canvas)
    cdef object view(self, double x, double y, double distance)
    @cython.locals(canvas=Canvas, at=Py_ssize_t)
    cdef Canvas _clean_canvas(self)
    @cython.locals(at=int, depth=int)
    cdef int _scan_sector(self) except -1
    @cython.locals(
        first="long long", last="long long", place="long long", column=int, row=int, was_clear=bint, is_clear=bint,
        is_inside=bint,
    )
    cdef inline int _scan_row(
        self, long long depth, long long low, long long low_over, long long high, long long high_over, double least,
        double most,
    ) except -1
    cdef inline int _push(self, int depth, int low, int low_over, int high, int high_over) except -1
    @cython.locals(index=int, is_tile=bint)
    cdef inline int _mark(self, int column, int row) except -1
