cimport cython

from ..path cimport Path
from .._core.arguments cimport as_number

cdef class SlicedSearch:
    cdef object _scene
    cdef tuple _start, _goal
    cdef bint _done
    cdef Path _path
    cdef long long _expanded, _restarts, _version, _asked

    cdef int _ask(self, object scene, tuple start, tuple goal) except -1
    @cython.locals(used="long long", version="long long")
    cdef long long _run(self, long long steps) except -1
    cdef int _check_unedited(self, long long version) except -1
    cdef int _finish(self, Path path) except -1
    cdef int _drop_work(self, bint is_broken) except -1
    cdef bint _is_disturbed(self) except -1
    cdef long long _begin(self) except -1
    cdef long long _resume(self, long long steps) except -1
    cdef int _release(self, bint is_broken) except -1

@cython.locals(sliced=SlicedSearch)
cpdef backdate(object search, long long moment)
