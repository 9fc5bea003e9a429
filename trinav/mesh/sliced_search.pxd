cimport cython

from ..scheduling.sliced_search cimport SlicedSearch

cdef class MeshSearch(SlicedSearch):
    cdef object _make_planner, _planner, _job
    cdef bint _partial

    cdef long long _begin(self) except -1
    @cython.locals(used="long long")
    cdef long long _resume(self, long long steps) except -1
    cdef int _release(self, bint is_broken) except -1
