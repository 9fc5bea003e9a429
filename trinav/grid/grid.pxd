cimport cython

from .._core.arguments cimport as_choice, as_number, as_point
from ..scene.query_filter cimport as_filter
from .sliced_search cimport GridSearch, new_search
from .context cimport GridContext
from .cells.blocked cimport Blocked, as_cell
from .areas cimport costs_to_goals, costs_within, neighbours_of
from ..path cimport Path

cdef long long _SLICE
cdef int _TIGHTEST
cdef tuple METHODS

cdef class Grid:
    cdef readonly GridContext _context
    cdef GridSearch _idle
    cdef object __weakref__
    cdef dict __dict__

    cdef GridContext _built(self)
    cdef Blocked _as_blocked(self, object blocked, bint copy)
    cdef Path _finish(self, GridSearch search)
    cdef int _ask(
        self, GridSearch search, object start, object goal, bint partial, object method, object heuristic, bint smooth,
        object terrain, bint links, object opens,
    ) except -1
