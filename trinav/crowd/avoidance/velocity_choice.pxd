cimport cython

from ..body.body cimport Body
from .neighbourhood cimport Neighbourhood
from .orca cimport HalfPlanes
from ..body.path_following cimport walk, would_stray
from ..body.route cimport length

cdef double _LONGEST_STEP, _PILED, _PRESSING, _HORIZON, _SQUEEZE, _PATIENCE, _QUEUE_PATIENCE, _FROM_STRANGERS
cdef double _HEMMED_IN, _WALL_SIGHT

@cython.final
cdef class VelocityChoice:
    cdef Neighbourhood _neighbourhood
    cdef HalfPlanes _planes

    @cython.locals(keeps_to_route=bint, is_hemmed_in=bint)
    cdef choose(self, Body body, double dt)
    @cython.locals(index=int, other=int, moving=bint, queueing=bint, is_blocked=bint)
    cdef inline void _heed_neighbours(self, Body body) noexcept
    @cython.locals(wall=int, clearance=double)
    cdef _heed_walls(self, Body body, double stride, double dt)
