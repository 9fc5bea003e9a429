cimport cython

from ..scene.query_filter cimport QueryFilter
from ..scheduling.sliced_search cimport SlicedSearch
from .search.astar_jps cimport GridAStar
from .cells.blocked cimport Blocked
from .context cimport Flood, GridContext
from .search.costs cimport MoveCosts
from .cells.endpoints cimport End
from .search.landmarks cimport Landmarks
from .cells.links cimport Hop
from .search.path_builder cimport PathBuilder
from .search.route cimport Trail, first_break, without_loops

cdef int _MOST_RESTARTS, _MOST_SETBACKS, _DETOUR, _GLANCE, _TURN, _TIGHTEST

cdef class GridSearch(SlicedSearch):
    cdef GridContext _context
    cdef QueryFilter _filter
    cdef Blocked _blocked
    cdef int _estimate
    cdef object _heuristic
    cdef bint _partial, _jumping, _smooth, _shared, _complete, _is_outdated, _stops_short
    cdef list _record, _goals, _stops
    cdef dict _lasts
    cdef int _closest, _short_of
    cdef long long _breaks, _broken_at
    cdef double _closest_gap
    cdef Py_ssize_t _glanced, _gap_from, _gap_to
    cdef MoveCosts _move_costs
    cdef End _first, _last, _own_first, _own_last
    cdef GridAStar _astar
    cdef Flood _flood
    cdef PathBuilder _builder, _own_builder

    @cython.locals(used="long long")
    cdef long long _run(self, long long steps) except -1
    cdef int _check_unedited(self, long long version) except -1
    cdef bint _is_disturbed(self) except -1
    @cython.locals(move_costs=MoveCosts, used="long long")
    cdef long long _begin(self) except -1
    @cython.locals(is_plain=bint, is_usual=bint)
    cdef bint _goes_direct(self) except -1
    cdef long long _resume(self, long long steps) except -1
    cdef int _release(self, bint is_broken) except -1
    @cython.locals(first=End, last=End, reach=set)
    cdef bint _place_ends(self) except -1
    @cython.locals(first=End, last=End, rival=End)
    cdef bint _place_goals(self, list goals) except -1
    cdef set _reach(self, int island)
    cdef bint _is_blocked(self, int cell) noexcept
    cdef End _nearest(self, tuple point, set among)
    @cython.locals(flood=Flood)
    cdef bint _joins_flood(self) except -1
    @cython.locals(last=End, record=list, landmarks=Landmarks, is_backward=bint, bound=double)
    cdef int _launch(self, int source, int target, bint stops_short) except -1
    cdef bint _is_fastest_method(self) except -1
    @cython.locals(astar=GridAStar, used="long long", may_stop_short=bint, is_unguided=bint)
    cdef long long _search(self, long long steps) except -1
    @cython.locals(at=Py_ssize_t, left=int, right=int, top=int, bottom=int, row=int, column=int, cell=int)
    cdef bint _is_close_enough(self, GridAStar astar) except -1
    cdef double _gap(self, int cell) except -1.0
    cdef int _give_up(self, GridAStar astar) except -1
    @cython.locals(trail=Trail)
    cdef long long _adopt(self) except -1
    @cython.locals(stops=list, at=Py_ssize_t, broken=Py_ssize_t)
    cdef long long _check(self) except -1
    @cython.locals(builder=PathBuilder)
    cdef long long _build(self) except -1

@cython.locals(search=GridSearch)
cpdef GridSearch new_search()
