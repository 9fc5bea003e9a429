cimport cython

from ..scheduling.sliced_search cimport SlicedSearch

cdef class MeshSearch(SlicedSearch):
    cdef object _contexts, _wanted, _filter, _method, _planner, _job, _still
    cdef Py_ssize_t _backlog, _breaks
    cdef bint _partial, _shared, _record, _is_outdated

    cdef bint _is_disturbed(self) except -1
    cdef long long _begin(self) except -1
    @cython.locals(used="long long")
    cdef long long _resume(self, long long steps) except -1
    @cython.locals(used="long long")
    cdef long long _prepare(self, long long steps) except -1
    cdef int _release(self, bint is_broken) except -1
