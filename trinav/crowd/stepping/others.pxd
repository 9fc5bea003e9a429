cimport cython

from ..avoidance.spatial_hash cimport SpatialHash
from ..body.body cimport Body
from ..body.route cimport line_distance
from .stepper cimport Stepper

cdef int CROSSING
cdef double _ROOMY, _TIGHT, _STILL

@cython.final
cdef class Others:
    cdef readonly int count
    cdef SpatialHash _hash

    @cython.locals(body=Body)
    cpdef look(self, list bodies, object stepping)
    @cython.locals(body=Body, index=int, is_ahead=bint)
    cdef Body in_way(
        self, Stepper stepper, double x, double y, double run, double rise, double share, bint must_stand
    )
    cpdef Body barring(self, Stepper stepper, int direction, bint must_stand)
    @cython.locals(x=double, y=double)
    cpdef bint bars_move(self, Stepper stepper, int cell, int direction) except -1
    @cython.locals(x=double, y=double)
    cpdef Body covering(self, Stepper stepper, int cell, bint must_stand)
    cdef Body halting(self, Stepper stepper, double share)
    cdef double radius(self, Stepper stepper) noexcept
    cdef bint stands(self, Body body) noexcept
    @cython.locals(body=Body)
    cpdef list standing(self)
