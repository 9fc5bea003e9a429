from .body cimport Body, Goal
from .route cimport Route

cdef int IDLE, WALKING, HELD, ARRIVED, UNREACHABLE, STEERED, CROSSING, UNPLACED, DRIVEN, REMOVED, TO_GOAL, TO_POST
cdef int ASIDE, INWARD, _ARRIVAL, _FAILURE, _AT_LINK, DOUBTFUL, STALE
cdef double NEVER, _FLOCK_MEMORY

cpdef halt(Body body)
cpdef steer(Body body)
cpdef unplace(Body body)
cpdef drive(Body body)
cpdef remove(Body body)
cpdef set_off(Body body)
cpdef resume(Body body)
cpdef hold(Body body)
cpdef finish(Body body, bint has_arrived)
cpdef give_up(Body body)
cpdef doubt_failure(Body body)
cpdef start_over(Body body)
cpdef lose_goal(Body body)
cpdef void report(Body body, int news) noexcept
cpdef enter_link(Body body)
cpdef leave_link(Body body)
cpdef step_aside(Body body, list points)
cpdef step_inward(Body body, double x, double y)
cpdef go_back(Body body)
cpdef end_trip(Body body)
cdef _begin_trip(Body body, int trip)
cdef void _come_to_rest(Body body) noexcept
cdef _forget_order(Body body)
