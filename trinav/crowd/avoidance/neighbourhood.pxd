cimport cython
from libc cimport math

from ..body.body cimport Body
from ..body.path_following cimport ride, walk
from .spatial_hash cimport SpatialHash
from ..body.route cimport length

cdef int STEERED, _MOST_NEIGHBOURS, _ENOUGH
cdef double _PILED, _TOUCH, _LEAST_SIGHT, _MOST_SIGHT, _SHRINKING, _GROWING, _SHORTER

@cython.final
cdef class Neighbourhood:
    cdef SpatialHash neighbours
    cdef int count, standing
    cdef double slack
    cdef bint touching, is_piled
    cdef int[::1] other
    cdef double[::1] run, rise, distance, apart, _least

    @cython.locals(index=int, count=int, standing=int, other=int, piled=bint, slack=double, gap=double,
                   least=double, is_steered=bint)
    cdef void glance(self, Body body, int own, double sight) noexcept
    cdef void survey(self, Body body, int own) noexcept
    @cython.locals(index=int, _=int)
    cdef move(self, Body body, double velocity_x, double velocity_y, double dt)
    @cython.locals(other=Body)
    cdef bint _is_firm(self, int index) noexcept
    cdef bint _step_onto_aim(self, Body body, double velocity_x, double velocity_y, double dt) except -1
    @cython.locals(index=int)
    cdef bint _fits(self, Body body, double run, double rise) noexcept
