cimport cython
from libc cimport math

from ...scene.query_filter cimport QueryFilter
from .cell_layout cimport CellLayout
from .clearance cimport Clearance

cdef double _BUCKET, _FAR, _BAND
cdef int _LINE

@cython.final
cdef class WallIndex:
    cdef CellLayout layout
    cdef unsigned char[::1] flags
    cdef Clearance body
    cdef double epsilon, near_x, near_y, ray_y, ray_end
    cdef int columns, rows, spare_entry, blocker
    cdef readonly int count, entry_count
    cdef long long work
    cdef bint floor_only, has_thin
    cdef double[::1] ends
    cdef long long[::1] owners
    cdef int[::1] roles, heads, entries, buckets, found, listed
    cdef list spare_walls
    cdef dict doors
    cdef set ignored
    cdef QueryFilter keys

    cdef int select(self, QueryFilter keys) except -1
    cdef double slack(self, int wall) noexcept
    cdef int ignore(self, set owners) except -1
    @cython.locals(kept=int, slot=int, owner="long long")
    cdef int _pass_over(self, int count) noexcept
    @cython.locals(slot=int, owner=object)
    cdef set owners_at(self, double x, double y)
    @cython.locals(row=int, column=int)
    cdef int _gather_eastward(self, double x, double y) noexcept
    @cython.locals(at=int)
    cdef inline int _depth_behind(self, int wall, double x) noexcept
    @cython.locals(at=int, slot=int, before=int, entry=int)
    cdef int remove(self, int wall) except -1
    @cython.locals(count=int, slot=int, at=int)
    cdef int gather_box(self, double left, double top, double right, double bottom) noexcept
    cdef bint crosses(
        self, double a_x, double a_y, double b_x, double b_y, double c_x, double c_y, double d_x, double d_y
    ) noexcept
    @cython.locals(row=int, column=int, cell=int)
    cdef inline bint _is_well_inside_open_cell(self, double x, double y) noexcept
    @cython.locals(count=int, slot=int)
    cdef int gather(self, double a_x, double a_y, double b_x, double b_y, double margin) noexcept
    @cython.locals(at=int)
    cdef double distance(self, int wall, double x, double y) noexcept
    @cython.locals(slot=int)
    cdef bint is_clear(self, double a_x, double a_y, double b_x, double b_y, bint as_body) noexcept
    @cython.locals(depth=int, slot=int)
    cdef bint is_free(self, double x, double y) noexcept
    @cython.locals(at=int, margin=double)
    cdef inline bint _blocks(self, int wall, double a_x, double a_y, double b_x, double b_y, bint as_body) noexcept
    cdef inline bint _parts(
        self, double a_x, double a_y, double b_x, double b_y, double c_x, double c_y, double d_x, double d_y
    ) noexcept
    cdef double distance_to(self, double a_x, double a_y, double b_x, double b_y, double x, double y) noexcept
    @cython.locals(wall=int, at=int, slot=int, entry=int)
    cdef int add(self, double a_x, double a_y, double b_x, double b_y, long long owner) except -1
    @cython.locals(low=double, high=double, top=double, bottom=double, count=int, row=int, column=int)
    cdef int _cover(self, double a_x, double a_y, double b_x, double b_y, double margin) noexcept
    cdef inline int _bucket(self, double position, int count) noexcept
