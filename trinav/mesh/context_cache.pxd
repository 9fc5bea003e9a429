cimport cython

from ..scene.query_filter cimport QueryFilter
from .index.index cimport Index
from .context cimport SearchContext

@cython.final
cdef class ContextCache:
    cdef readonly Index index
    cdef readonly SearchContext usual, exact
    cdef readonly object edited_mesh
    cdef QueryFilter usual_filter
    cdef tuple links
    cdef SearchContext _plain, _labelled
    cdef dict _contexts
    cdef object _scene, _rebuilder, _snapshot
    cdef object __weakref__

    cpdef SearchContext context(self, QueryFilter query_filter, bint is_exact)
