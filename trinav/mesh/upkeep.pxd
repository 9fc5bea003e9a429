cimport cython

from ..query_filter cimport QueryFilter
from .index cimport Index
from .router cimport Router

@cython.final
cdef class Upkeep:
    cdef readonly Index index
    cdef readonly Router usual, exact
    cdef readonly object surface
    cdef QueryFilter usual_filter
    cdef tuple links
    cdef Router _plain, _labelled
    cdef dict _routers
    cdef object _scene, _rebuilder, _snapshot
    cdef object __weakref__

    cpdef Router router(self, QueryFilter query_filter, bint is_exact)
