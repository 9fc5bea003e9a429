cimport cython

from .ground cimport Ground
from .triangulation cimport following, preceding

cdef int POCKET

@cython.final
cdef class Pockets:
    cdef Ground ground
    cdef readonly int[::1] tour
    cdef readonly int peeled_count
    cdef int[::1] _peeled, _sizes, _next_free
    cdef int _given

    @cython.locals(seed=int)
    cpdef void peel(self, int first, int last) noexcept
    @cython.locals(index=int)
    cpdef void number(self, int first, int last) noexcept
    @cython.locals(edge=int, only=int)
    cdef int _only_exit(self, int triangle) noexcept
