cimport cython

from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport following, preceding

cdef int DEAD_END

@cython.final
cdef class DeadEnds:
    cdef FilteredMesh filtered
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
