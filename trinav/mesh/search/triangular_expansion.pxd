cimport cython
from libc cimport math

from ..data.filtered_mesh cimport FilteredMesh
from ..query.point_location cimport Location
from ..data.triangulation cimport Triangulation, following, preceding

ctypedef long long big

cdef int IDLE, CORNER, FREE, DEAD_END

@cython.locals(first_x=big, first_y=big, second_x=big, second_y=big)
cpdef bint faces_wedge(FilteredMesh filtered, int vertex, long long x, long long y) noexcept

@cython.final
cdef class TriangularExpansion:
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef readonly int count, work
    cdef int[::1] states, bends
    cdef double[::1] costs
    cdef bint bounding
    cdef big[::1] box
    cdef big[::1] cones
    cdef int cone_count
    cdef bint _is_tracing
    cdef public int[::1] tour
    cdef int _wanted, _room, _seen_count
    cdef big _eye_x, _eye_y
    cdef bint _is_narrow, _next_is_narrow
    cdef double _ahead_x, _ahead_y, _behind, _beyond, _aside
    cdef int[::1] _seen
    cdef big[::1] _stack

    @cython.locals(edge=int)
    cpdef int look_from_location(self, Location location, int other_triangle) except -1
    @cython.locals(edge=int)
    cdef int _look_from_edge(self, Location location) except -1
    cdef void take_states(self, big eye_x, big eye_y, int count) noexcept
    cdef void narrow(self, big eye_x, big eye_y, big x, big y, double reach) noexcept
    cdef void begin_trace(self, big x, big y, double reach) noexcept
    cdef int trace(self, int edge, big right_x, big right_y, big left_x, big left_y) except -1
    cpdef int look_from_state(self, int state) except -1
    cdef int leaving_bend(self, int state, int target) noexcept
    cdef inline void _begin(self, big x, big y) noexcept
    cdef int _look_through(self, int state, int edge, bint with_right) except -1
    @cython.locals(leftward=big, limit_x=big, limit_y=big, stretch=big, x=big, y=big)
    cdef int _sweep_to_limit(self, int state, int edge, int inner, int outer) except -1
    cdef inline int _exit(self, int edge) noexcept
    cdef inline int _sweep_whole(self, int edge) except -1
    @cython.locals(depth=Py_ssize_t)
    cdef int _sweep(self, Py_ssize_t edge, big right_x, big right_y, big left_x, big left_y) except -1
    @cython.locals(slot=Py_ssize_t)
    cdef inline int _add_cone(self, int edge, big right_x, big right_y, big left_x, big left_y) except -1
    cdef inline int _unless_outside(self, int edge) noexcept
    @cython.locals(lengthwise=int)
    cdef int _sides_passed(self, int edge) noexcept
    cdef inline int _enter_dead_end(self, int edge) noexcept
    cdef inline int _see(self, int vertex) except -1
    @cython.locals(count=Py_ssize_t, index=Py_ssize_t, vertex=Py_ssize_t, state=Py_ssize_t)
    cdef int _sort_seen(self, double weight) except -1
    @cython.locals(index=Py_ssize_t, state=Py_ssize_t)
    cdef inline void _measure(self, Py_ssize_t count, double weight) noexcept
    @cython.locals(count=int)
    cdef void _drop_outside(self, int state) noexcept
    cdef inline bint _may_leave(self, int state, int target) noexcept
    cdef inline int _side(self, Py_ssize_t vertex, big x, big y) noexcept
    cdef inline int _bend(self, Py_ssize_t state, double x, double y, double length) noexcept
    cdef void _bound(self, int vertex) noexcept
    cdef int reserve(self, int room) except -1
