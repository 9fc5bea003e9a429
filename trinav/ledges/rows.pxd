cimport cython

from .parts cimport Ledge, Transit
from .space cimport Space

cdef double _FAR

@cython.final
cdef class Rows:
    cdef readonly double origin, pace
    cdef readonly Py_ssize_t count
    cdef bint _is_forward
    cdef float[::1] values
    cdef int[::1] firsts
    cdef list transits, _ledges
    cdef int _used

    cdef void note_change(self, int number, int added) noexcept
    @cython.locals(ledge=Ledge, transit=Transit, transits=tuple)
    cdef prepare(self, int number)
    @cython.locals(at=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t)
    cdef inline void _write(self, Transit transit) noexcept
