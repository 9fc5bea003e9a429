cimport cython
from libc cimport math

from ..body.body cimport Body
from ..body.edit_reactions cimport check_route
from .local_search cimport LocalSearch
from ..body.replanning cimport reaches, take_detour
from .right_of_way cimport has_range, holds_goal_of, is_rival, stands_firm
from ..body.route cimport length
from .spatial_hash cimport SpatialHash
from ..body.transitions cimport resume, step_inward

cdef int HELD, ARRIVED, TO_GOAL, ASIDE, _TRIES, _WORK_A_STEP, _MOST_EXITS, _MOST_PLACES, _LONGEST_WAIT, _MOST_SKIPPED
cdef int _BEGIN_WORK, _ITEM_WORK, _FREE_WORK, _FEW, _FAILURE
cdef double NEVER, _RANGE, _TOLL, _GROWTH, _INTERVAL, _CLOSE_BY, _ROOM_OUTSIDE, _NO_GAP, _PASSING, _FREE, _NEAR_GOAL
cdef double _ASKING, _TWO_RINGS, _PLACES_A_SIZE, _FEWEST_PLACES, _FEW_WITHIN

@cython.final
cdef class Detours:
    cdef SpatialHash _neighbours
    cdef LocalSearch _search
    cdef object _waiting, _retrying
    cdef long long _version
    cdef Body _body
    cdef bint _may_widen
    cdef int _exits, _best
    cdef double[::1] _left
    cdef int[::1] _waypoint
    cdef double _best_cost, _bias

    cdef request(self, Body body)
    cdef forget_floor(self)
    cdef bint is_due(self) except -1
    @cython.locals(before=cython.longlong)
    cdef Py_ssize_t advance(self, long long steps) except -1
    @cython.locals(other=Body, is_near_goal=bint, _=int)
    cdef _begin(self, Body body)
    @cython.locals(other=Body, done=int)
    cdef list _gather(self, Body body, double reach)
    @cython.locals(other=Body, index=int)
    cdef _gather_at(self, Body body, Body centre, double distance, bint only_firm, list standing, set seen)
    @cython.locals(last=int, waypoint=int)
    cdef _add_waypoints(self, Body body)
    @cython.locals(x=double, y=double, count=int, index=int, step=double, angle=double)
    cdef _add_places(self, Body body)
    @cython.locals(index=int, other=int)
    cdef bint _is_free(self, Body body, double x, double y) except -1
    @cython.locals(index=int, owner=int, other=Body, ranked=list)
    cdef bint _make_room(self, Body body) except -1
    cdef void _add_exit(self, double x, double y, double left, int waypoint) noexcept
    @cython.locals(node=int)
    cdef _aim(self, Body body)
    @cython.locals(wait=double)
    cdef _end(self, Body body)

cpdef bint is_obstacle(Body other, Body body) noexcept
cpdef bint is_among_few(Body body, SpatialHash near) except -1
