cimport cython
from libc cimport math

from ..geometry.edge_tree cimport EdgeTree
from .scene cimport Patch, Scene

cdef double FORBIDDEN, _BODY_SLACK, _LEVEL_SLACK, _BEVEL, _RING_GAP
cdef int _DIRECTIONS, _RINGS, _HALVINGS

@cython.final
cdef class Outlines:
    cdef readonly Scene scene
    cdef readonly EdgeTree level
    cdef dict _patches
    cdef object __weakref__

    cdef EdgeTree of(self, Patch patch)

@cython.final
cdef class UnmeshedFloor:
    cdef Outlines _outlines
    cdef Scene _scene
    cdef EdgeTree _level
    cdef object _filter
    cdef double _size
    cdef double[::1] _tight, _roomy, _centre
    cdef tuple _weights
    cdef bint _has_bans
    cdef long long _version

    cpdef bint fits(self, double x, double y) except -1
    cpdef bint passes(self, double x, double y, double end_x, double end_y) except -1
    @cython.locals(ring=int, direction=int, run=double, rise=double, gap=double, least=double)
    cdef object _nearest_around(self, tuple point, double x, double y, bint is_on_floor)
    @cython.locals(near=double, far=double, middle=double, _=int)
    cdef double _first_fit(self, double x, double y, double run, double rise, int ring) except -1.0
    cdef bint _fits(self, double x, double y, double[::1] reach) except -1
    @cython.locals(patch=Patch)
    cdef list _closed_near(self, double x, double y, double end_x, double end_y)
