cimport cython
from libc cimport math

from ..._core.stack cimport IndexSet
from ..query.nearest_point cimport NearestPoint
from .reach_flood cimport ReachFlood
from .view_outlines cimport ViewOutlines

cdef int MOST_DRAWS

@cython.final
cdef class Reach:
    cdef readonly NearestPoint nearest_point
    cdef ReachFlood _flood
    cdef ViewOutlines _outlines
    cdef int _ring, _index

    @cython.locals(ring=int, views=list, interior=IndexSet)
    cpdef object area(self, tuple start, double cost, tuple links)
    @cython.locals(share=double, away=double, across=double, slot=int, x=double, y=double)
    cpdef tuple random_point(self, tuple near, double within, object draw)
    @cython.locals(total=double, ring=int, index=int)
    cdef double _add_up(self, double most) noexcept
    @cython.locals(ring=int, index=int, is_inside=bint, rise=double, next_rise=double, turn=double)
    cdef bint _is_in_ring_before(self, int last, double x, double y) noexcept
