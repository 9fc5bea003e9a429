cimport cython
from libc cimport math

from ..body.body cimport Body
from .neighbourhood cimport Neighbourhood
from .spatial_hash cimport SpatialHash

cdef int _PLUG, _STREAM, _MOST_SCOUTED
cdef double NEVER, _RANGE, _LANE, _WIDENING, _STEEPEST, _WORTH_SCOUTING, _FAR_RIGHT, _MERGING, _LATER, _PARALLEL
cdef double _ONCOMING, _WRONG_SIDE, _SLOWER

@cython.locals(index=int, oncoming=int, crossing=int, pressing=int, right=double, other=int)
cpdef scout(Body body, SpatialHash near)
@cython.locals(index=int, other=int, slope=double, side=double)
cpdef keep_right(Body body, Neighbourhood neighbourhood)
@cython.locals(other=Body)
cdef bint _is_to_be_passed(Body body, Neighbourhood neighbourhood, int index, double agreement) except -1
cdef double _open_side(Body body, double x, double y, double right_x, double right_y, double apart) except -2.0
cpdef double room(Body body, double x, double y, double run, double rise, double most) except? -1.0
cpdef void veer(Body body, double slope) noexcept
