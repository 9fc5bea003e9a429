cimport cython

from ..data.triangulation cimport preceding
from ..query.nearest_point cimport NearestPoint
from .reach_flood cimport ReachFlood
from .reach_outline cimport ReachOutline
from .visibility_polygon cimport VisibilityPolygon

cdef int MOST_DRAWS

@cython.final
cdef class Reach:
    cdef readonly NearestPoint nearest_point
    cdef ReachFlood _flood
    cdef ReachOutline _outline
    cdef VisibilityPolygon _view
    cdef int _half
    cdef double _first, _length, _near, _depth

    cpdef object area(self, tuple start, double cost, tuple links)
    @cython.locals(_=int, share=double)
    cpdef tuple random_point(self, tuple near, double within, object draw)
    @cython.locals(index=int, first=int, half=int)
    cdef double _add_up(self, double most) except -1.0
