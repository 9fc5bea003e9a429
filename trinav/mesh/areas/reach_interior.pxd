cimport cython
from libc cimport math

from ..._core.stack cimport IndexSet
from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport Triangulation, following, preceding
from .reach_nodes cimport ReachNodes

@cython.final
cdef class ReachInterior:
    cdef ReachNodes nodes
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef IndexSet triangles
    cdef double[::1] _costs
    cdef int _head

    cdef void clear(self) noexcept
    @cython.locals(slot=int, side=int, vertex=int, edge=int, cost=double)
    cdef void grow_from(self, int node, int triangle) except *
    @cython.locals(base=double, ahead=double, behind=double, apex=double, most=double, slot=int)
    cdef int _try(self, int edge, double tail, double head) except -1
    cdef inline double _walk(self, int edge) noexcept
    cdef inline int _next_slot(self) except -1
