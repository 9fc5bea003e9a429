cimport cython

from .parts cimport Ledge, Transit
from .space cimport Space

cdef double _FAR

@cython.final
cdef class Rows:
    cdef readonly double origin, pace
    cdef readonly Py_ssize_t count
    cdef bint is_forward
    cdef float[::1] values
    cdef int[::1] _firsts
    cdef int _used

    cdef void note_change(self, int number, int added) noexcept
    @cython.locals(transit=Transit)
    cdef int first_of(self, Ledge ledge, list transits) except -1
    @cython.locals(at=int, start=int, end=int)
    cdef inline void _write(self, Transit transit) noexcept
