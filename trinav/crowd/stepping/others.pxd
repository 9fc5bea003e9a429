cimport cython

from ..avoidance.spatial_hash cimport SpatialHash
from ..body.body cimport Body
from ..body.route cimport Route, length, line_distance
from .stepper cimport Stepper

cdef int HELD, CROSSING, GOING, ANY, STANDING, FIRM
cdef double NEVER, _ROOMY, _TIGHT, _STILL, _BESIDE

@cython.final
cdef class Others:
    cdef readonly int count
    cdef SpatialHash _hash
    cdef bint _has_held_up

    @cython.locals(body=Body)
    cpdef look(self, list bodies, object stepping, list guests)
    @cython.locals(body=Body, index=int, is_ahead=bint)
    cdef Body _in_way(self, Stepper stepper, double x, double y, double run, double rise, double share, int which)
    cdef Body barring(self, Stepper stepper, int direction, int which)
    @cython.locals(x=double, y=double)
    cpdef bint bars_move(self, Stepper stepper, int cell, int direction, int which) except -1
    @cython.locals(x=double, y=double)
    cpdef Body covering(self, Stepper stepper, int cell, int which)
    @cython.locals(body=Body, index=int, route=Route, apart=double, is_at_end=bint, is_rival=bint)
    cdef Body held_up_by(self, Stepper stepper)
    @cython.locals(x=double, y=double)
    cdef bint is_on_route(self, Stepper stepper, int cell, Body walker) except -1
    cdef Body halting(self, Stepper stepper, double share)
    cdef double radius(self, Stepper stepper) noexcept
    @cython.locals(index=int, count=int)
    cpdef list near(self, Stepper stepper, double distance)
    cdef bint stands(self, Body body) noexcept
    @cython.locals(body=Body)
    cpdef list standing(self)

cpdef bint makes_way(Body body, Body stepping) noexcept
@cython.locals(is_on_same_map=bint)
cpdef bint can_be_escorted(Body body, Stepper stepper) except -1
cdef bint _is_held_up(Body body) noexcept
