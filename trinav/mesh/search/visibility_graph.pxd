cimport cython

from ..data.filtered_mesh cimport FilteredMesh
from .triangular_expansion cimport TriangularExpansion

cdef int ARRIVING
cdef double LEAVING

@cython.final
cdef class VisibilityGraph:
    cdef readonly FilteredMesh filtered
    cdef int first, last
    cdef readonly int work, size, clearings
    cdef public int capacity
    cdef double[::1] edges
    cdef TriangularExpansion _expansion
    cdef bint _editable
    cdef int _stale
    cdef double _fetched
    cdef long long _version
    cdef int[::1] _ranges, _boxes, _checked

    cpdef int clear(self) except -1
    cdef int load(self, int state) except -1
    @cython.locals(fetched=double, edge=Py_ssize_t, state=int)
    cdef void fetch(self, int[::1] states, int[::1] vertices, int count) noexcept
    cdef int load_toward(self, int state, long long x, long long y, double reach) except -1
    @cython.locals(vertex=int)
    cpdef int load_vertices(self, int first, int last) except -1
    cdef bint _is_current(self, int state) noexcept
    @cython.locals(outdated=bint, index=int)
    cdef int _find_edges(self, int state) except -1
    @cython.locals(index=int, arriving=cython.longlong)
    cdef int _look(self, int state) except -1
    cpdef int reserve(self, int edges) except -1
