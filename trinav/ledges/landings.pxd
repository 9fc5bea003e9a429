cimport cython

from .parts cimport Ledge, Transit, new_transit

@cython.final
cdef class Landings:
    cdef double _pace
    cdef long long count
    cdef int source, gait
    cdef bint is_tight
    cdef list _found

    cdef begin(self, int source)
    cdef Transit make(self, Ledge ledge, double seconds, double reach, object note)
    @cython.locals(other=Transit, at=int)
    cdef offer(self, Transit transit, Ledge ledge)
    @cython.locals(transit=Transit, found=list)
    cdef list finish(self)
    @cython.locals(side=int)
    cdef bint _beats(self, Transit one, Transit other) noexcept
    cdef inline double _time(self, Transit transit, double start, double end) noexcept
