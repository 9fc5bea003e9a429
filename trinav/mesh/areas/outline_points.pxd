cimport cython

from ..._core.stack cimport Stack
from ..data.triangulation cimport Triangulation
from .view_outlines cimport make_polygon, make_ring

@cython.final
cdef class OutlinePoints:
    cdef Triangulation mesh
    cdef int count, _span_slots
    cdef double[::1] xs, ys, _spans, _pixels
    cdef int[::1] nexts, vertices, _depths
    cdef Stack _path
    cdef object _rows

    cdef int add(self, double x, double y) except -1
    cdef int add_span(self, double first, double last) except -1
    @cython.locals(slot=int)
    cdef int cross(self, int start, int end, double length, bint starts_in, bint ends_in, double least) except -1
    cdef void _cross_span(self, int start, int end, double length, double first, double last, double least) except *
    cdef void clear(self) noexcept
    @cython.locals(start=int, point=int)
    cdef object shape(self, double speck)
    @cython.locals(index=int, point=int, before=int)
    cdef int _take_ring(self, int depth, double speck, list shells, list holes) except -1
    cdef int _grow(self, int room) except -1
