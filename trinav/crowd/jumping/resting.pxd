cimport cython

from .controller cimport Controller
from .physics cimport Physics
from .spots cimport Spot, Spots

cdef double NEVER, _STOPPED

@cython.final
cdef class Rest:
    cdef readonly Spot spot
    cdef bint is_there
    cdef Spots _spots

    cdef bint has_spot(self) noexcept
    cdef bint must_wait(self) noexcept
    cdef void leave(self) noexcept
    @cython.locals(side=int)
    cdef choose(self, Physics physics, double x, bint may_move)
    cdef bint is_displaced(self, Controller controller) noexcept
    cdef double approach(self, Controller controller, double dt) except -2.0
