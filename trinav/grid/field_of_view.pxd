cimport cython
from libc cimport math

from .cells.cell_layout cimport CellLayout
from .cells.backlog cimport Backlog
from .cells.occupancy cimport Occupancy

cdef int _MOST_CLEARED
cdef object _ARRAY, _BOOL

@cython.final
cdef class Canvas:
    cdef object frozen
    cdef bytearray cells
    cdef int left, top, right, bottom
    cdef Py_ssize_t unused_references

@cython.final
cdef class Sight:
    cdef Backlog backlog
    cdef Occupancy occupancy
    cdef CellLayout layout
    cdef unsigned char[::1] flags
    cdef bytearray seen
    cdef tuple shape
    cdef int[::1] sectors, rows, spans
    cdef list canvases
    cdef Canvas canvas
    cdef int waiting, column, row, out_u, out_v, along_u, along_v
    cdef double limit

    cdef int catch_up(self) except -1
    @cython.locals(at=int, canvas=Canvas)
    cdef object view(self, double x, double y, double distance)
    @cython.locals(canvas=Canvas, at=int, row=int, start=int)
    cdef Canvas _clean_canvas(self)
    @cython.locals(at=int, depth=int, known=int)
    cdef int _scan_sector(self) except -1
    @cython.locals(
        first="long long", last="long long", place="long long", column=int, row=int, offset=int,
        first_near="long long", last_near="long long", first_clear="long long", last_clear="long long",
        start="long long", stop="long long", zero="long long", seen_from="long long", seen_to="long long",
    )
    cdef inline int _scan_row(
        self, long long depth, long long low, long long low_over, long long high, long long high_over
    ) except -1
    cdef inline bint _is_inside(self, long long column, long long row) noexcept
    @cython.locals(place=int, index=int, offset=int)
    cdef inline void _mark(self, int column, int row, int count) noexcept
    cdef inline int _push(self, int depth, int low, int low_over, int high, int high_over) except -1
    @cython.locals(x=int, y=int)
    cdef inline void _widen_box(self, int column, int row) noexcept
