cimport cython

from ..._core.stack cimport Stack
from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport Triangulation, following, preceding
from .corner_lists cimport CornerLists

cdef int DEAD_END, MOST_LISTED, SMALL, MARK, COUNT, WRITE

@cython.final
cdef class CornerLister:
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef CornerLists _lists
    cdef int[::1] _slots
    cdef Stack _cones, _fan
    cdef int _job, _state, _first_bit, _last_bit
    cdef long long _work

    cpdef int count(self, int first, int last) except -1
    @cython.locals(size=Py_ssize_t)
    cpdef int lay_out(self) except -1
    cpdef int write(self, int first, int last) except -1
    @cython.locals(state=int)
    cdef int _sweep_vertices(self, int first, int last, int job) except -1
    @cython.locals(index=int)
    cdef int _open_fan(self) except -1
    @cython.locals(spoke=int, is_inward=bint)
    cdef int _find_lid(self) noexcept
    @cython.locals(is_last=bint)
    cdef int _end_of(self, int spoke) noexcept
    @cython.locals(spoke=int, has_begun=bint, is_cut=bint, limit=int, near=int, far=int)
    cdef int _sweep_between(self, int first, int last) except -1
    cdef long long _past_limit(self, int spoke, int pivot) noexcept
    cdef int _sweep(self, int edge, int right, int left) except -1
    cdef inline long long _leftness(self, int side, int vertex) noexcept
    @cython.locals(bit=int)
    cdef inline void _visit(self, int triangle, long long right, long long left) noexcept
