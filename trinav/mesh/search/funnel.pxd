cimport cython
from libc cimport math

from ..._core.arguments cimport as_point

@cython.final
cdef class FunnelTree:
    cdef int count, wrapped
    cdef double[::1] xy, lengths
    cdef int[::1] parents, tags

    cdef int begin(self, double x, double y) except -1
    cdef int extend(self, int apex, int left, int right, double x, double y, int tag) except -1
    cdef inline int _tangent(self, int apex, int node, double x, double y, double outward) noexcept
    cdef inline bint _is_at(self, int node, double x, double y) noexcept
    cdef int _add(self, int parent, double x, double y, int tag) except -1

@cython.locals(tree=FunnelTree, apex=int, left=int, right=int, node=int, lefts=list, rights=list)
cpdef list funnel(object start, object goal, object portals)
