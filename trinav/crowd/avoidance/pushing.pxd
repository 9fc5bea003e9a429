cimport cython
from libc cimport math

from ..body.body cimport Body
from ..body.route cimport length
from .spatial_hash cimport SpatialHash

cdef int CROSSING, LANDED, _MOST_PIECES
cdef double NEVER, _PILED, _INSTANT, _PIECE, _FARTHEST

@cython.locals(share=double)
cpdef carry(Body body, SpatialHash near, double dt)
@cython.locals(other=Body, index=int, _=int, count=int, total=double, left=double, piece=double, share=double)
cpdef sweep(Body body, double run, double rise, SpatialHash near, double slack)
@cython.locals(other=Body, index=int, count=int, is_firm=bint)
cdef int _find_firm(Body body, SpatialHash near, double distance) except -1
cdef double _share_before(Body body, Body other, double run, double rise) noexcept
