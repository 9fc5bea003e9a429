cimport cython
from libc cimport math

from ..heap cimport Heap
from .graph cimport Graph
from .ground cimport Ground
from .heuristic cimport Heuristic
from .route cimport Route
from .sight cimport Sight
from .spot cimport Spot
from .triangulation cimport Triangulation

cdef long long ARRIVING, STATE_MASK, BEND_MASK
cdef double LEAVING, FAR, GAIN

@cython.final
cdef class Wavefront:
    cdef Ground ground
    cdef Triangulation mesh
    cdef readonly bint done
    cdef double best, _pull, _ceiling
    cdef int best_vertex, expanded, _near_target_count, _settled
    cdef readonly int reached_count
    cdef bint _is_whole, _looks_afresh
    cdef list trail
    cdef readonly double[::1] costs
    cdef readonly int[::1] parents, reached
    cdef int[::1] _states, _bends, _near_target
    cdef double[::1] _onward
    cdef Graph _graph
    cdef Sight _sight
    cdef Heap _open
    cdef Heuristic _bounds
    cdef long long _root_x, _root_y, _target_x, _target_y, _version

    @cython.locals(is_current=bint)
    cdef bint has_root(self, Spot root) noexcept
    cdef bint is_slim(self) noexcept
    cdef int begin(self, Spot root, Spot target, double ceiling, bint is_dense) except -1
    cpdef int clear(self) except -1
    cpdef int add_root(self, Spot root) except -1
    cdef int aim(self, Spot target, double limit, Heuristic bounds, bint evenly) except -1
    cpdef int flood(self) except -1
    @cython.locals(work=cython.longlong, code=cython.longlong, edge=Py_ssize_t)
    cpdef int advance(self, int steps) except -1
    cdef int add_turns(self, Route route) except -1
    cdef inline int _reach(self, int state, double cost, int bend, int parent) except -1
    cdef inline int _note(self, int vertex) except -1
    cdef inline void _try_finish(self, int vertex) noexcept
    @cython.locals(distance=double)
    cdef inline double _estimate(self, int vertex) except -1.0
    cdef inline int _take_bounds_work(self) noexcept
    @cython.locals(size=int)
    cdef int _steer(self, double pull, Heuristic bounds) except -1
    cdef void _forget_target(self) noexcept
