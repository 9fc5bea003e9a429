cimport cython

from ...ledges.field cimport Field
from ...ledges.graph cimport Graph
from ...ledges.parts cimport Ledge
from ..body.body cimport Body

cdef double NEVER, _FRESH, _STILL, _LOST, _DRIFT

@cython.final
cdef class Chase:
    cdef readonly Graph graph
    cdef readonly Body target
    cdef readonly Ledge ledge
    cdef readonly Field field
    cdef readonly double x, y
    cdef readonly long long count, moves
    cdef readonly bint is_still
    cdef readonly dict wanted
    cdef readonly bint is_wary
    cdef Ledge _goal
    cdef double _goal_x, _seen_x, _seen_y, _rest_x, _rest_y, _age, _rest, _lost
    cdef long long _version, _field_version
    cdef bint _is_due
    cdef object __weakref__

    @cython.locals(is_stale=bint)
    cpdef bint look(self, double dt) except -1
    cdef _find_ground(self, double dt)
