cimport cython
from libc cimport math

from .body cimport Body
from .route cimport Route, length
from .transitions cimport enter_link

cdef int HELD, CROSSING, STEERED, STALE
cdef double NEVER, _LOOK_EVERY, _LOOK_WITHIN, _BY_CORNER, _BY_DETOUR_CORNER, _LOST, _REJOIN, _COSTLIER, _COSTLIER_BY
cdef double _CROWDED_STRAIN, _CROWDED_SIGHT

@cython.locals(is_going=bint)
cpdef intend(Body body, double dt)
cpdef walk(Body body, double dt)
cpdef ride(Body body, double distance)
cpdef look(Body body)
cpdef bint would_stray(Body body, double run, double rise) except -1
cdef inline _wish_for_aim(Body body, double dt)
cdef void _obey_steering(Body body, double dt) noexcept
cdef inline double _gap(Body body) noexcept
cdef inline bint _should_look(Body body, double dt) noexcept
cdef bint _is_by_aim(Body body, double overshoot) noexcept
cdef double _overshoot(Body body, Route route) noexcept
cdef bint _is_costly(Body body, Route route, int waypoint, double cost) except -1
@cython.locals(is_near=bint, lead=int, span=double, share=double)
cdef _fall_back(Body body, Route route)
cdef double _eased_pace(Body body, double dt, double top, double left) noexcept
cdef double _turn(Body body, double dt, double gap, double pace) except -1.0
