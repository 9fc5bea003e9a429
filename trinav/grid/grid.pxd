cimport cython

from ..points cimport as_choice, as_number, as_point
from ..query_filter cimport as_filter
from .search cimport GridSearch
from .workshop cimport Workshop

cdef long long _SLICE
cdef tuple METHODS

cdef class Grid:
    cdef readonly Workshop _workshop
    cdef object __weakref__
    cdef dict __dict__

    @cython.locals(search=GridSearch)
    cdef GridSearch _ask(
        self, object start, object goal, bint partial, object method, object heuristic, bint smooth,
        object terrain, bint links,
    )
