cimport cython
from libc cimport math

from ..._core.heap cimport Heap
from .visibility_graph cimport VisibilityGraph
from ..data.filtered_mesh cimport FilteredMesh
from .heuristic cimport Heuristic
from ..query.polyline cimport Polyline
from .triangular_expansion cimport TriangularExpansion
from ..query.point_location cimport Location
from ..data.triangulation cimport Triangulation

cdef long long ARRIVING, STATE_MASK, BEND_MASK
cdef int CACHED_EDGES
cdef double LEAVING, FAR, GAIN

@cython.final
cdef class CornerAStar:
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef readonly bint done
    cdef double best, _pull, _ceiling
    cdef int best_vertex, _crowded, _near_target_count, _settled
    cdef readonly int reached_count, expanded
    cdef bint _is_whole, _looks_afresh
    cdef list explored_points
    cdef readonly double[::1] costs
    cdef readonly int[::1] parents, reached
    cdef int[::1] _states, _bends, _near_target
    cdef double[::1] _onward
    cdef VisibilityGraph _graph
    cdef TriangularExpansion _expansion
    cdef Heap _open
    cdef Heuristic _bounds
    cdef long long _root_x, _root_y, _target_x, _target_y, _version

    @cython.locals(is_current=bint)
    cdef bint has_root(self, Location root) noexcept
    cdef bint is_slim(self) noexcept
    cdef int begin(self, Location root, Location target, double ceiling, bint is_dense) except -1
    cpdef int clear(self) except -1
    cpdef int add_root(self, Location root) except -1
    cdef int aim(self, Location target, double limit, Heuristic bounds, bint evenly) except -1
    cpdef int flood(self) except -1
    @cython.locals(work=cython.longlong, code=cython.longlong, edge=Py_ssize_t)
    cpdef int advance(self, int steps) except -1
    cdef int add_turns(self, Polyline polyline) except -1
    cdef inline int _reach(self, int state, double cost, int bend, int parent) except -1
    cdef inline int _note(self, int vertex) except -1
    cdef inline void _try_finish(self, int vertex) noexcept
    @cython.locals(distance=double)
    cdef inline double _estimate(self, int vertex) except -1.0
    cdef inline int _take_bounds_work(self) noexcept
    @cython.locals(size=int)
    cdef int _steer(self, double pull, Heuristic bounds) except -1
    cdef void _forget_target(self) noexcept
