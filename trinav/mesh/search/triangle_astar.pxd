cimport cython
from libc cimport math

from ..._core.heap cimport Heap
from .funnel cimport FunnelTree
from ..data.filtered_mesh cimport FilteredMesh
from ..query.polyline cimport Polyline
from ..query.point_location cimport Location
from ..data.triangulation cimport Triangulation, following, preceding

@cython.final
cdef class TriangleAStar:
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef bint done, _by_centres
    cdef int expanded, _number, _goal_node
    cdef list explored_points
    cdef FunnelTree _tree
    cdef Heap _open
    cdef int[::1] _marks, _goal_marks, _corridors
    cdef double[::1] _ranks, _walked
    cdef double _goal_x, _goal_y, _pull

    @cython.locals(edge=int, index=int)
    cdef int begin(self, Location start, Location goal, bint by_centres, double pull) except -1
    @cython.locals(used=int)
    cdef int advance(self, int steps) except -1
    cdef int add_turns(self, Polyline polyline) except -1
    cdef int _reset(self) except -1
    cdef int _expand(self, int triangle) except -1
    @cython.locals(is_goal=bint, rank=double)
    cdef bint _reach(self, int leaving, int apex, int left, int right) except -1
    cdef inline int _extend(self, int apex, int left, int right, int vertex) except -1
    cdef inline double _rank(self, int node, double scale) noexcept
    @cython.locals(edge=int)
    cdef inline double _centre(self, int triangle, int axis) noexcept
    cdef inline double _to_centre(self, int triangle, double x, double y) noexcept
    cdef inline int _note(self, int triangle) except -1
