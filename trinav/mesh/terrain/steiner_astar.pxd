cimport cython
from libc cimport math

from ..._core.heap cimport Heap
from .cost_landmarks cimport CostLandmarks
from ..query.point_location cimport Location
from .steiner_graph cimport SteinerGraph

cdef double FAR
cdef int ROOT, BY_ARC, MOST_SHORTCUTS

@cython.final
cdef class SteinerAStar:
    cdef SteinerGraph graph
    cdef bint done, _is_whole
    cdef double best, greed, savings, _pull, _by_shortcut
    cdef int best_node, expanded, _reached_count, _near_target_count, _aims, _first_settled, _room, _way, _shortcut_count
    cdef list explored_points
    cdef int[::1] parents, _marks, _reached, _near_target, _bounds, _shortcuts
    cdef double[::1] _costs, _onward
    cdef long long[::1] root_gates, target_gates
    cdef Heap _open
    cdef long long _root_x, _root_y, _target_x, _target_y, _version, _links_version, _generation
    cdef CostLandmarks _landmarks

    @cython.locals(is_current=bint)
    cdef bint has_root(self, Location root, int way) noexcept
    cdef bint can_aim(self) noexcept
    @cython.locals(node=int, parent=int, arc=int, most=double, cost=double)
    cdef bint holds_route(self, Location root) except -1
    @cython.locals(least=double, index=int)
    cdef double _cost_from_root(self, Location root, int node) except -1.0
    cdef bint has_lost_landmarks(self) noexcept
    cdef bint is_slim(self) noexcept
    cdef int begin(self, Location root, int way) except -1
    cdef int aim(self, Location target, double limit, CostLandmarks landmarks, bint evenly) except -1
    @cython.locals(work=cython.longlong, edge=Py_ssize_t, graph=SteinerGraph)
    cdef int advance(self, int steps) except -1
    @cython.locals(index=int, least=double, estimate=double, head=int, node=int, count=int)
    cdef int stop_short(self, int legs) noexcept
    cdef int _before(self, int node) noexcept
    cdef int _take_links(self, int node) except -1
    cdef inline void _reach(self, int node, double cost, int parent) except *
    @cython.locals(key=cython.longlong)
    cdef inline int _note(self, int node) except -1
    cdef inline void _try_finish(self, int node) noexcept
    @cython.locals(most=int, nearness=int, row=Py_ssize_t, landmark=Py_ssize_t)
    cdef inline double _estimate(self, int node) noexcept
    @cython.locals(quanta=int, nearness=int)
    cdef int _measure_target(self, CostLandmarks landmarks) except -1
    @cython.locals(weight=double, arc=int)
    cdef int _find_shortcuts(self) noexcept
    @cython.locals(size=int)
    cdef int _rank_anew(self) noexcept
    cdef void _forget_target(self) noexcept
    cdef inline int _node(self, long long key) except -1
    cdef int _make_room(self) except -1
