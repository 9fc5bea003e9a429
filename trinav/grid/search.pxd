cimport cython

from ..query_filter cimport QueryFilter
from ..sliced_search cimport SlicedSearch
from .ends cimport End
from .frontier cimport Frontier
from .route cimport Route
from .rules cimport Rules
from .workshop cimport Flood, Workshop

cdef class GridSearch(SlicedSearch):
    cdef Workshop _workshop
    cdef QueryFilter _filter
    cdef object _estimate, _heuristic
    cdef bint _partial, _jumping, _smooth, _shared, _complete
    cdef list _record
    cdef Rules _rules
    cdef End _first, _last
    cdef Frontier _frontier
    cdef Flood _flood
    cdef Route _route

    @cython.locals(rules=Rules, linked=bint, used="long long", first=End, last=End, frontier=Frontier)
    cdef long long _begin(self) except -1
    cdef long long _resume(self, long long steps) except -1
    cdef int _release(self, bint is_broken) except -1
    @cython.locals(first=End, last=End, reach=set)
    cdef bint _place_ends(self, bint linked) except -1
    cdef End _nearest(self, tuple point, set among)
    cdef bint _floods(self, Flood flood, bint linked) except -1
    @cython.locals(forward=bint, frontier=Frontier, near=End, far=End, used="long long", route=Route)
    cdef Py_ssize_t _search(self, long long steps) except -1
