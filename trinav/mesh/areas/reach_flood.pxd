cimport cython
from libc cimport math

from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport Triangulation, following, preceding
from ..query.fan cimport Fan
from ..query.nearest_point cimport NearestPoint
from ..query.point_location cimport Location
from .reach_interior cimport ReachInterior
from .reach_nodes cimport ReachNodes
from ..search.triangular_expansion cimport TriangularExpansion
from .view_outlines cimport ViewOutlines, share_hit
from .visibility_polygon cimport trace_edge

ctypedef long long big

cdef int PLACE, VERTEX, SAMPLE, FEW_NODES
cdef double HALF_TURN, OVERLAP, SHORTFALL, SHALLOW, SAG

@cython.final
cdef class ReachFlood:
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef ReachNodes nodes
    cdef ReachInterior interior
    cdef Location start, _end
    cdef NearestPoint _nearest_point
    cdef Fan _fan
    cdef TriangularExpansion _expansion
    cdef ViewOutlines outlines
    cdef list _arc_costs
    cdef bint _by_length

    @cython.locals(ends=int, looks=int, index=int, node=int, part=int)
    cdef int run(self, double limit, tuple links, bint by_length) except -1
    cdef int _add_arc(self, object link, bint is_backward) except -1
    cdef inline double _weight(self, int edge) noexcept
    @cython.locals(index=int, edge=int, radius=double, is_needed=bint)
    cdef int _look_from(self, int node, bint spreads) except -1
    @cython.locals(takes_all=bint, edge=int, right=double, left=double)
    cdef int _fill_fan_at_vertex(self, int node) except -1
    cdef double _angle(self, int edge, big x, big y) noexcept
    cdef inline bint _is_border(self, int edge) noexcept
    cdef int _walk_along(self, int edge, int node) except -1
    @cython.locals(slot=int, edge=int, entrance=int, x=big, y=big, run=big, rise=big)
    cdef int _spread(self, int node, double weight) except -1
    @cython.locals(slot=int, run=big, rise=big)
    cdef bint _is_in_view(self, big x, big y) noexcept
    @cython.locals(kept=int, slot=int, end=int)
    cdef int _shorten_cones(self, int node, double weight, int fan_edge, int first) except -1
    @cython.locals(entry=int, passes_left=bint)
    cdef inline int _next_in_cone(self, int edge, int slot) noexcept
    @cython.locals(slot=int, edge=int)
    cdef bint _are_in_interior(self, int fan_edge, int first) noexcept
    @cython.locals(side=int, run=big, rise=big, margin=double, hit_x=double, hit_y=double, direct=double, walk=double)
    cdef bint _is_outdone(self, int node, double weight, int edge, int slot) except -1
    @cython.locals(first=int, last=int)
    cdef int _outline_block(self, int start, int size) except -1
    @cython.locals(span=double, one=double, other=double, along=double, across=double, best=int, most=double, node=int, offset=double, gain=double)
    cdef int _outline_between(self, int first, int last) except -1
