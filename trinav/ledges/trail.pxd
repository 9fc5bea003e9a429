cimport cython
from libc cimport math

from ..path cimport Path, make_path
from .field cimport Label
from .graph cimport Graph

cdef int RUNG, WALK, CLIMB, LINK, JUMP

@cython.final
cdef class Trail:
    cdef Graph _graph
    cdef readonly Label first
    cdef readonly double end_y, seconds, length
    cdef readonly list points, legs
    cdef tuple _start
    cdef bint _has_legs
    cdef int _gait
    cdef double _x, _y, _slope, _leg_seconds

    cpdef Path path(self, bint is_complete)
    cdef _follow(self, Label label)
    cdef _walk(self, double x, double y, double slope)
    cdef _climb(self, double y)
    @cython.locals(x=double, y=double)
    cdef _take_back(self)
    cdef _add(self, int gait, double x, double y, double seconds, object transit)

cpdef Trail trail_of(Path path)
