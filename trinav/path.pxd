cimport cython
from libc cimport math

from ._core.arguments cimport as_number

@cython.final
cdef class Path:
    cdef readonly list _found
    cdef list _points
    cdef double _length, _cost
    cdef bint _complete
    cdef dict _links
    cdef object _tracer, _route

    @cython.locals(x=double, y=double, next_x=double, next_y=double, left=double)
    cpdef tuple point_at(self, object distance)

@cython.locals(path=Path)
cpdef Path make_path(list points, double length, double cost, bint complete, dict links, object tracer)
