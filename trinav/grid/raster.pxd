cimport cython
from libc cimport math

@cython.final
cdef class Raster:
    cdef int left, top, right, bottom, stride
    cdef double epsilon
    cdef int[::1] changes
    cdef unsigned char[::1] cuts

    @cython.locals(walls="double[::1]", at=Py_ssize_t)
    cpdef int fill(self, object rows) except -1
    @cython.locals(walls="double[::1]", at=Py_ssize_t)
    cpdef int stroke(self, object rows, double clearance) except -1
    @cython.locals(row=int)
    cdef void _wind(self, double a_x, double a_y, double b_x, double b_y) noexcept
    @cython.locals(row=int, low_x=double, high_x=double, low_y=double, high_y=double, upright=bint, flat=bint)
    cdef void _enter(self, double a_x, double a_y, double b_x, double b_y) noexcept
    @cython.locals(row=int, low=double, high=double, half=double, middle=double, first=double, last=double)
    cdef void _widen(self, double a_x, double a_y, double b_x, double b_y, double clearance) noexcept
    @cython.locals(
        direction=int, move_x=int, move_y=int, squared=int, first=int, last=int, line=int, column=int, row=int,
        along=int,
    )
    cdef void _cut(self, double x, double y, double clearance) noexcept
    cdef inline void _close(self, int row, double low, double high) noexcept
    cdef inline int _row(self, double y) noexcept
    @cython.locals(column=int)
    cdef inline int _column(self, double x) noexcept
