cimport cython
from libc cimport math

cdef double NEVER

@cython.final
cdef class Physique:
    cdef readonly double half_width, half_height, speed, air_speed, gravity, jump_speed, climb_speed
    cdef readonly double max_fall_speed, max_drop, jump_cut, jump_height, spare_height, spare_time
    cdef readonly double epsilon, lip, stair, rung_gap, clearance
    cdef readonly int air_jumps

    cpdef double fall_time(self, double depth) noexcept
    cpdef double rise_time(self, double height) noexcept
    cpdef double fall_depth(self, double seconds) noexcept
