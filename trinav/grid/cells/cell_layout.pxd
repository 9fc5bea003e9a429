cimport cython
from libc cimport math

@cython.final
cdef class CellLayout:
    cdef readonly object tiling
    cdef readonly tuple extent
    cdef readonly double cell_size, epsilon, origin_x, origin_y, plane_width, plane_height
    cdef readonly double across_x, across_y, down_x, down_y
    cdef readonly bint is_square, is_hexagonal, is_upright
    cdef readonly int first_x, first_y, columns, rows, width, height, count, span_u, span_v
    cdef bint is_staggered, is_transposed, is_mirrored
    cdef int shifts_even, shift_u, shift_v, sides, found_u, found_v, tile_x, tile_y
    cdef double step_ux, step_uy, step_vx, step_vy, corner_x, corner_y, zero_x, zero_y, u_x, u_y, v_x, v_y
    cdef double[::1] normals
    cdef int[::1] footprint
    cdef object _numbers

    cdef bint holds_box(self, double left, double top, double right, double bottom) except -1
    cdef double plane_x(self, double pixel) noexcept
    cdef double plane_y(self, double pixel) noexcept
    cdef tuple pixel(self, double x, double y)
    cdef double u_at(self, double x, double y) noexcept
    cdef double v_at(self, double x, double y) noexcept
    cdef double centre_x(self, int column, int row) noexcept
    cdef double centre_y(self, int column, int row) noexcept
    @cython.locals(column=int, row=int)
    cdef tuple centre(self, int cell)
    cdef double pixel_x(self, int column, int row) noexcept
    cdef double pixel_y(self, int column, int row) noexcept
    @cython.locals(left=int, top=int, row=int, column=int, least=double, way_out=double)
    cdef int cell_at(self, double x, double y) noexcept
    cdef int cell_at_pixel(self, double x, double y) noexcept
    @cython.locals(most=double, side=int)
    cdef double way_out(self, double across, double down) noexcept
    @cython.locals(least=double, side=int)
    cdef double leaves(self, double x, double y, double across, double down) noexcept
    @cython.locals(under="int[::1]", row=Py_ssize_t, column=Py_ssize_t, at=Py_ssize_t, index=int, count=int)
    cpdef object indices_under(self, double left, double top, double step, Py_ssize_t width, Py_ssize_t height)
    cdef int cell_of_tile(self, int x, int y) noexcept
    cdef tuple tile_centre(self, int x, int y)
    cdef tuple tile(self, int cell)
    @cython.locals(x=int, y=int, halves=int)
    cdef int index(self, int column, int row) noexcept
    @cython.locals(view="int[::1]", x=int, y=int)
    cpdef object by_tile(self, object values)
    @cython.locals(halves="long long")
    cdef inline void _find_tile(self, long long x, long long y) noexcept
