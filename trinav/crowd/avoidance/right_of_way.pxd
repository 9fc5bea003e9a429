cimport cython

from ..body.body cimport Body
from .lanes cimport room, veer
from ..body.route cimport length

cdef int IDLE, WALKING, HELD, ARRIVED, STEERED, DRIVEN, REMOVED, TO_GOAL, TO_POST, ASIDE, INWARD, _LONGEST_CHAIN
cdef int _PAST_ASKING
cdef double NEVER, _HANDICAP, _RETURNING, _TOWARD, _HOLDING, _TWO_LANES, _ASIDE, _GRUDGING, _OUT_OF_LANE
cdef double _HALF_OUT_OF_LANE, _ONCOMING, _WRONG_SIDE, _ROOMIER, _HINDERING, _BLOCKED_STRAIN, _BLOCKED, _SIDEWAYS
cdef double _SIDESTEP, _LONGEST_SIDESTEP

cpdef void claim(Body body) noexcept
@cython.locals(has_wish=bint)
cpdef void press(Body body) noexcept
cpdef bint has_range(Body body) noexcept
cpdef bint is_rival(Body other, Body body) noexcept
cpdef bint stands_firm(Body other, Body body) noexcept
@cython.locals(leader=Body)
cpdef bint presses(Body other, Body body, double run, double rise) noexcept
cpdef bint holds_goal_of(Body body, Body other) noexcept
@cython.locals(leader=Body, is_in_the_way=bint)
cpdef make_way(Body body, Body other, double run, double rise)
cpdef bint is_one_lane(Body body, Body other) except -1
cpdef void work_loose(Body body, double dt) noexcept
cdef double _width(Body body, double run, double rise, double most) except? -1.0
@cython.locals(oncoming=bint, side=double)
cdef double _roomier_side(Body body, Body other, double right_x, double right_y) except -2.0
