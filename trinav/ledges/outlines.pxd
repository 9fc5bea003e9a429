cimport cython

from ..geometry.polygon cimport Polygon

cdef int SOLID, HAZARD, PLATFORM

@cython.final
cdef class Outlines:
    cdef object _scene, _filter, _floor
    cdef dict _solids, _hazards
    cdef list _fixtures
    cdef readonly list ladders
    cdef readonly long long version
    cdef double _sky, _inside, _zenith

    cpdef bint is_bare(self, double x, double y, int matter) except -1
    @cython.locals(at=int, after=int, a=int, b=int, first=int, end=int, x=double)
    cdef list _ring(self, Polygon polygon, int ring, int matter, bint is_hollow)
