cimport cython

from ..scene.query_filter cimport QueryFilter
from ..scheduling.sliced_search cimport SlicedSearch
from .endpoints cimport End
from .astar_jps cimport GridAStar
from .path_builder cimport PathBuilder
from .costs cimport MoveCosts
from .context cimport Flood, GridContext

cdef class GridSearch(SlicedSearch):
    cdef GridContext _context
    cdef QueryFilter _filter
    cdef object _estimate, _heuristic
    cdef bint _partial, _jumping, _smooth, _shared, _complete
    cdef list _record
    cdef MoveCosts _move_costs
    cdef End _first, _last
    cdef GridAStar _astar
    cdef Flood _flood
    cdef PathBuilder _builder

    @cython.locals(move_costs=MoveCosts, linked=bint, used="long long", first=End, last=End, astar=GridAStar)
    cdef long long _begin(self) except -1
    cdef long long _resume(self, long long steps) except -1
    cdef int _release(self, bint is_broken) except -1
    @cython.locals(first=End, last=End, reach=set)
    cdef bint _place_ends(self, bint linked) except -1
    cdef End _nearest(self, tuple point, set among)
    cdef bint _floods(self, Flood flood, bint linked) except -1
    @cython.locals(forward=bint, astar=GridAStar, near=End, far=End, used="long long", builder=PathBuilder)
    cdef Py_ssize_t _search(self, long long steps) except -1
