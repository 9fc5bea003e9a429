cimport cython
from libc cimport math

from .cell_layout cimport CellLayout

@cython.final
cdef class Clearance:
    cdef double hair, slack, half_width, half_height, radius, whole_radius, reach
    cdef bint is_box, has_room

    cdef double extent(self, double along_x, double along_y, double slack) noexcept
    cdef bint sweeps(
        self, double x, double y, double across, double down, double move_x, double move_y, double slack
    ) noexcept
