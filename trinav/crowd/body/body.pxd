cimport cython
from libc cimport math

from ...mesh.query.move_along_surface cimport SurfaceMover
from .route cimport Route

cdef int WALKING, HELD, STEERED, CROSSING, UNPLACED, DRIVEN, OFF_FLOOR, _MOST_SETBACKS
cdef double NEVER, _LINGERING, _JOSTLED, _ALL_BUT_THERE, _STUCK_TIME, _FIRMNESS

cdef class Body

@cython.final
cdef class Goal:
    cdef public Body target
    cdef public double within
    cdef public bint is_waypoint, is_on_post
    cdef public int told, returns, setbacks
    cdef public double x, y, stopping_distance
    cdef readonly double post_x, post_y
    cdef public object shape
    cdef public list places
    cdef double calm, contact, flock, nearest

    cdef void forget_setbacks(self) noexcept

@cython.final
cdef class Progress:
    cdef readonly double best, stalled, patience, blocked, sidestep
    cdef public double search_at, detour_at, jam_at
    cdef readonly int dead_ends, sidesteps
    cdef readonly Body blocker

    cpdef restart(self)

@cython.final
cdef class Steering:
    cdef double coast, coasted, room, lean, unscouted
    cdef bint is_free
    cdef int hops
    cdef readonly Body leader
    cdef public double clear_x, clear_y, clearance, precedence
    cdef double rank, urge_x, urge_y, strain, sight, easing

@cython.final
cdef class Body:
    # Those that every step reads come first, so that they share few cache lines.
    cdef readonly int state
    cdef public int news, team, layer, triangle
    cdef public bint is_asking, solid, pinned, takes_links, straight, is_hard
    cdef readonly Route route
    cdef readonly Goal goal
    cdef readonly Progress progress
    cdef readonly Steering steering
    cdef public double x, y, was_x, was_y, velocity_x, velocity_y, radius, size, speed, pace, mass
    cdef readonly double ahead_x, ahead_y, owed, age, reached_at
    cdef public double wish_x, wish_y, stride, pressure, push_time
    cdef public double acceleration, turn_rate, door_gap
    cdef public double moved_x, moved_y, heading_x, heading_y, facing_x, facing_y
    cdef public SurfaceMover mover
    cdef public double steer_x, steer_y, push_x, push_y, half_width, half_height
    cdef public object pilot
    cdef public Body watched
    cdef double least_gap, most_gap
    cdef bint is_listed

    cpdef double beat(self) noexcept
    cpdef bint is_going(self) noexcept
    cpdef bint is_standing(self) noexcept
    cdef bint has_lingered(self) noexcept
    cpdef bint is_firm(self) noexcept
    cpdef double firmness(self) noexcept
    cdef bint is_held_up(self) noexcept
    cdef bint is_worn_out(self) noexcept
    cdef bint is_all_but_there(self) noexcept
    cpdef double remaining(self) noexcept
    cpdef double cost_to(self, double x, double y) except -1.0
    cdef bint is_clear_for(self, double distance) noexcept
    cdef drift(self, double velocity_x, double velocity_y, double dt)
    cpdef shift(self, double run, double rise)
