cimport cython
from libc cimport math

cdef double _MEMORY, _NEAREST, _UP

@cython.final
cdef class Strides:
    cdef readonly double drift, samples
    cdef readonly bint is_whole
    cdef double _bias, _drift_error, _down_error, _nearest_error, _up_error

    cdef void note(self, double speed, double moved, double dt) noexcept
    cdef double speed_at(self, double speed, double frame) noexcept

cdef double _squared(double value) noexcept
