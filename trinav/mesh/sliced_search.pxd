cimport cython

from ..path cimport Path
from ..scheduling.sliced_search cimport SlicedSearch
from .context cimport SearchContext
from .context_cache cimport ContextCache
from .planner cimport Planner

cdef int _PATIENCE, _MOST_RESTARTS, _PATIENCE_WITH_LANDMARKS

cdef class MeshSearch(SlicedSearch):
    cdef ContextCache _contexts
    cdef Planner _planner
    cdef object _wanted, _filter, _method, _job, _still
    cdef Py_ssize_t _backlog, _breaks
    cdef bint _partial, _shared, _record, _is_exact, _is_outdated

    cdef bint _is_disturbed(self) except -1
    cdef bint _is_in_stream(self, SearchContext context) except -1
    cdef tuple _links(self)
    cdef bint _uses_landmarks(self, SearchContext context) except -1
    cdef long long _begin(self) except -1
    @cython.locals(used="long long")
    cdef long long _resume(self, long long steps) except -1
    @cython.locals(used="long long")
    cdef long long _prepare(self, long long steps) except -1
    cdef int _plan(self, long long steps) except -1
    cdef bint _holds(self, Path path) except -1
    cdef int _release(self, bint is_broken) except -1
