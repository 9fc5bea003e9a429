cimport cython
from libc cimport math

from ..body.body cimport Body
from .neighbourhood cimport Neighbourhood
from ..body.path_following cimport look
from ..body.replanning cimport head_for_post, is_in_range
from .right_of_way cimport has_range, holds_goal_of, is_rival, stands_firm
from ..body.route cimport length
from .spatial_hash cimport SpatialHash
from ..body.transitions cimport end_trip, finish, go_back, hold, report, resume

cdef int WALKING, HELD, ARRIVED, UNREACHABLE, TO_GOAL, TO_POST, ASIDE, INWARD, STUCK, SOUND, DOUBTFUL, _RETURNS
cdef int _MOST_SETBACKS, _FAILURE
cdef double NEVER, _PACKING, _PATIENCE, _NEAR, _FIRST_RING, _PROGRESS, _STILL_BLOCKING, _EARLY, _CALM, _LONG_CALM
cdef double _DRIVEN_OFF, _POST_PATIENCE, _POST_PATIENCE_IN_JAM, _WEARY, _IN_THRONG, _LAST_EFFORT, _STUCK_TIME

cpdef review(Body body, SpatialHash neighbours, double dt)
cpdef bint is_at_goal_of(Body other, Body body) except -1
@cython.locals(anchor=Body, other=Body, index=int)
cpdef settle(Body body, SpatialHash neighbours, double dt)
@cython.locals(is_point=bint, is_filled=bint)
cpdef rest_against(Body body, Body blocker)
@cython.locals(blocker=int, index=int, most=double)
cpdef rest_worn_out(Body body, Neighbourhood neighbourhood)
@cython.locals(is_staying=bint)
cpdef watch_blocker(Body body)
@cython.locals(other=Body, index=int)
cpdef keep_post(Body body, Neighbourhood neighbourhood, double dt)
cdef bint _is_near_enough(Body body, double remaining) except -1
@cython.locals(index=int, other=Body, left=double)
cdef _heed_throng(Body body, SpatialHash near, double dt)
@cython.locals(index=int, other=Body, is_nearer=bint)
cdef bint _is_in_queue(Body body, SpatialHash near) except -1
cdef _report_failure(Body body)
@cython.locals(is_beside=bint)
cdef bint _may_have_way_on(Body body) noexcept
cdef _end_walk(Body body)
cdef bint _is_content(Body body) noexcept
cdef bint _has_settled(Body body) noexcept
cdef double _patience_for_post(Body body) noexcept
