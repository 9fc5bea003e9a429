cimport cython
from libc cimport math

from .cells.cell_layout cimport CellLayout
from .cells.backlog cimport Backlog
from .cells.occupancy cimport Occupancy

cdef int _MOST_CLEARED, CLOSED, CUT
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
    cdef int[::1] sectors, rows, spans, area_keys
    cdef object concealment
    cdef dict areas
    cdef long long concealment_version, seal_low, seal_low_over, seal_high, seal_high_over
    cdef int own_key, moves, out
    cdef bint side_moves, has_areas, has_thin_walls
    cdef list canvases
    cdef Canvas canvas
    cdef int waiting, column, row, out_u, out_v, along_u, along_v
    cdef double limit

    cdef int catch_up(self) except -1
    @cython.locals(at=int, start=int, cell=int)
    cdef int _paint_area(self, object polygon, int key) except -1
    cdef int _stand_in(self, int key) except -1
    @cython.locals(at=int, canvas=Canvas)
    cdef object view(self, double x, double y, double distance, int moves, bint diagonal)
    @cython.locals(canvas=Canvas, at=int, row=int, start=int)
    cdef Canvas _clean_canvas(self)
    @cython.locals(at=int, depth=int, known=int, widest=int, eye=int)
    cdef int _scan_sector(self) except -1
    @cython.locals(
        first="long long", last="long long", place="long long", column=int, row=int, offset=int,
        first_near="long long", last_near="long long", first_clear="long long", last_clear="long long",
        start="long long", stop="long long", zero="long long", seen_from="long long", seen_to="long long",
        low="long long", low_over="long long", high="long long", high_over="long long", lacks_low=int, lacks_high=int,
        begun="long long", behind=int, closed=cython.uchar,
    )
    cdef inline int _scan_row(self, long long depth, int at) except -1
    @cython.locals(along=int, out=int, base=int, place=int)
    cdef int _seal_run(self, int depth, int first, int last, int zero) except -1
    @cython.locals(here=int, beside=int, behind=int, across=int, near=bint, far=bint, left=bint, right=bint)
    cdef inline int _seal_corner(self, int base, int depth, int place, int cell, int along, int out) except -1
    @cython.locals(across=int, is_beside=int, step=int, x=int, y=int, near=bint, far=bint, middle=bint)
    cdef int _seal_hexagon(self, int base, int depth, int place, int cell, int along, int out) except -1
    cdef inline bint _is_walled(self, int cell, int step) noexcept
    cdef inline void _begin_seal(self, long long place, long long depth) noexcept
    cdef inline void _extend_seal(self, long long place, long long depth) noexcept
    @cython.locals(at=int, below="long long", above="long long", high=int, high_over=int, lacks_high=int)
    cdef int _cut_rows(self, int base) except -1
    cdef inline bint _is_inside(self, long long column, long long row) noexcept
    @cython.locals(place=int, index=int, offset=int, u=int, v=int, key=int, seen=cython.p_uchar)
    cdef inline void _mark(self, int column, int row, int count) noexcept
    cdef inline int _push(
        self, int depth, int low, int low_over, int high, int high_over, int lacks_low, int lacks_high
    ) except -1
    @cython.locals(x=int, y=int)
    cdef inline void _widen_box(self, int column, int row) noexcept
