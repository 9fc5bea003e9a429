cimport cython

from ..path cimport Path, make_path
from .context cimport SearchContext
from .query.point_location cimport Location
from .query.polyline cimport Polyline
from .terrain.cost_landmarks cimport CostLandmarks
from .terrain.link_table cimport LinkTable
from .terrain.refraction cimport Refraction
from .search.shared_goal cimport SharedGoal
from .terrain.steiner_astar cimport SteinerAStar
from .terrain.steiner_graph cimport SteinerGraph

cdef double FAR, GREED, PROVISIONAL_GREED, ROUGHNESS, SHORT, FINE_PARTS
cdef int BY_ARC, HORIZON, LEGS, REPAIR_STEPS, UPKEEP_RATIO, NEAR, REPAIRING, SEARCHING, WALKING, REFRACTING

@cython.locals(walk=Path, points=list, taken=dict, index=int, length=double, cost=double)
cpdef Path join_walks(list walks, list links, bint complete, object tracer)

@cython.final
cdef class SteinerSearch:
    cdef SearchContext context
    cdef bint done, is_outdated, is_provisional, _shared, _has_line
    cdef Path path
    cdef int expanded, _stage, _way, _node, _arc, _aiming, _horizon
    cdef list explored_points, _walks, _links
    cdef Location _start, _goal, _walk_start
    cdef SharedGoal _sharing
    cdef SteinerAStar _coarse, _fine, _astar
    cdef Polyline _polyline
    cdef Refraction _refraction
    cdef long long asked, _patience, _head_start, _debt, _version
    cdef double _limit
    cdef tuple _ends

    @cython.locals(repair=cython.longlong, run=cython.longlong, rise=cython.longlong)
    cdef int begin(self, int way, bint shared, double limit, double line_cost) except -1
    cdef bint carry_on(self) except -1
    @cython.locals(is_behind=bint, used=int, left=int, aiming=int)
    cdef int advance(self, int steps) except -1
    @cython.locals(searched=cython.longlong)
    cdef Py_ssize_t _share_of_upkeep(self, long long repair) except -1
    @cython.locals(is_refining=bint)
    cdef bint _must_finish(self) noexcept
    cdef bint _is_in_stream(self) noexcept
    cdef bint _is_guided(self) noexcept
    @cython.locals(landmarks=CostLandmarks)
    cdef int _aim(self, bint floods) except -1
    @cython.locals(astar=SteinerAStar, graph=SteinerGraph, sharing=SharedGoal, floods=bint, may_go_on=bint, used=int)
    cdef int _repair(self, int steps) except -1
    cdef bint _should_repair(self) noexcept
    @cython.locals(is_ahead=bint)
    cdef int _search(self, int steps) except -1
    @cython.locals(key=cython.longlong)
    cdef int _cut_short(self, SteinerAStar astar) except -1
    @cython.locals(needs_check=bint)
    cdef int _end_search(self, SteinerAStar astar) except -1
    cdef int _begin_route(self, int node) except -1
    @cython.locals(astar=SteinerAStar, polyline=Polyline, links=LinkTable, start=Location)
    cdef int _begin_walk(self) except -1
    @cython.locals(x=cython.longlong, y=cython.longlong)
    cdef int _add_point(self, long long key) except -1
    @cython.locals(context=SearchContext, polyline=Polyline, links=LinkTable, path=Path, is_short=bint)
    cdef int _end_walk(self) except -1
    @cython.locals(astar=SteinerAStar)
    cdef int _look_closer(self, double length, double cost) except -1
