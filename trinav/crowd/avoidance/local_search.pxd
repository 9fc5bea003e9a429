cimport cython
from libc cimport math

from ...mesh.query.move_along_surface cimport SurfaceMover
from ..body.body cimport Body

cdef int _MOST_DISCS, _MOST_NODES, _MOST_CORNERS, _RAY_WORK
cdef double NEVER, _RING

@cython.final
cdef class LocalSearch:
    cdef readonly int discs, count
    cdef public long long work
    cdef readonly double[::1] x, y, cost
    cdef double[::1] _discs, _estimate
    cdef int[::1] _parent
    cdef SurfaceMover _mover

    cpdef begin(self, Body body)
    @cython.locals(slot=int)
    cpdef bint add_disc(self, double x, double y, double radius, double toll) noexcept
    cpdef int add_node(self, double x, double y) noexcept
    @cython.locals(wall=int)
    cpdef bint add_corners(self, double distance) except -1
    @cython.locals(step=int, ring_x=double, ring_y=double)
    cpdef add_ring(self, double x, double y, double radius)
    @cython.locals(node=int)
    cdef void aim(self, double x, double y, double rate) noexcept
    @cython.locals(node=int, other=int)
    cpdef int close_next(self, double limit) except -2
    cpdef list way_to(self, int node)
    @cython.locals(disc=int, total=double, share=double, scale=double)
    cpdef double toll(self, double x, double y, double end_x, double end_y) noexcept
    cdef inline _relax(self, int node, int other, double limit)
