cimport cython
from libc cimport math

from .jump_table cimport JumpTable

cdef double _BUCKET, _FAR

@cython.final
cdef class WallIndex:
    cdef JumpTable table
    cdef double epsilon, clearance, near_x, near_y, enters, leaves
    cdef int columns, rows, spare_entry, blocker
    cdef readonly int count, entry_count
    cdef long long work
    cdef bint floor_only
    cdef double[::1] ends, margins
    cdef int[::1] is_floor, heads, entries, buckets, found, listed
    cdef list spare_walls

    @cython.locals(walls="double[::1]", at=Py_ssize_t)
    cpdef list add(self, object rows, double margin, bint is_floor)
    @cython.locals(at=int, slot=int, before=int, entry=int)
    cpdef int remove(self, int wall) except -1
    @cython.locals(wall=int, at=int, a_x=double, a_y=double, b_x=double, b_y=double)
    cpdef int replace_floor(self, object rows, double left, double top, double right, double bottom) except -1
    @cython.locals(count=int, slot=int)
    cdef int gather(self, double a_x, double a_y, double b_x, double b_y, double margin) noexcept
    @cython.locals(at=int)
    cdef double distance(self, int wall, double x, double y) noexcept
    @cython.locals(slot=int)
    cdef bint is_clear(self, double a_x, double a_y, double b_x, double b_y, bint as_body) noexcept
    @cython.locals(row=int, column=int, depth=int, slot=int, at=int)
    cdef bint is_free(self, double x, double y) noexcept
    @cython.locals(at=int, margin=double)
    cdef inline bint _blocks(self, int wall, double a_x, double a_y, double b_x, double b_y, bint as_body) noexcept
    cdef inline bint _parts(
        self, double a_x, double a_y, double b_x, double b_y, double c_x, double c_y, double d_x, double d_y
    ) noexcept
    cdef inline double _distance(self, double a_x, double a_y, double b_x, double b_y, double x, double y) noexcept
    cdef bint _clip(
        self, double a_x, double a_y, double b_x, double b_y, double left, double top, double right, double bottom
    ) noexcept
    cdef bint _clip_axis(self, double a, double b, double low, double high) noexcept
    cdef int _add_part(self, double a_x, double a_y, double b_x, double b_y, double first, double last) except -1
    @cython.locals(wall=int, at=int, slot=int, entry=int)
    cdef int _add(self, double a_x, double a_y, double b_x, double b_y, double margin, bint is_floor) except -1
    @cython.locals(low=double, high=double, top=double, bottom=double, count=int, row=int, column=int)
    cdef int _cover(self, double a_x, double a_y, double b_x, double b_y, double margin) noexcept
    cdef inline int _bucket(self, double position, int count) noexcept
