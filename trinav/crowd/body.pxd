cimport cython
from libc cimport math

from ..mesh.query.move_along_surface cimport SurfaceMover
from .waypoints cimport Waypoints, length

cdef int IDLE, WALKING, CROSSING, STEERED, AT_LINK, OFF_FLOOR
cdef double NEVER

@cython.final
cdef class Body:
    # Those that every step reads come first, so that they share few cache lines.
    cdef public int mode, news
    cdef public Body target
    cdef public bint wants_path, asking, solid, on_route
    cdef bint is_pressing, is_standing
    cdef public double x, y, was_x, was_y, velocity_x, velocity_y, radius, size, speed
    cdef double ahead_x, ahead_y, rank, wish_x, wish_y, stride, owed, coast, room, rested, best, stalled
    cdef public double aim_x, aim_y, beyond, stop_short, acceleration, turn_rate
    cdef public double moved_x, moved_y, facing_x, facing_y
    cdef public bint sighted, final, links_ahead, straight, is_free, returning, posted, pinned
    cdef public Body leader
    cdef public SurfaceMover mover
    cdef double unseen, unscouted, lean, handicap, urge_x, urge_y, strain, blocked, detour, sight, patience
    cdef public double clear_x, clear_y, clearance
    cdef public int triangle, next
    cdef int hops, detours, returns
    cdef public bint caught, thwarted, told_stuck, has_links
    cdef double rate, easing, calm, contact, flock
    cdef public double place_x, place_y
    cdef public Waypoints route
    cdef public double goal_x, goal_y, within, steer_x, steer_y
    cdef public object agent

    cdef void wish_nothing(self) noexcept
    cdef bint is_firm(self) noexcept
    cdef bint is_held_up(self) noexcept
    cdef double beat(self) noexcept
    cpdef double remaining(self) noexcept
    cpdef head_for(self, int waypoint)
    cdef intend(self, double dt)
    cdef inline bint is_on_last_stretch(self) noexcept
    cdef bint is_all_but_there(self) noexcept
    cdef ride(self, double distance)
    cdef walk(self, double dt)
    cdef drift(self, double velocity_x, double velocity_y, double dt)
    cpdef shift(self, double run, double rise)
    cdef bint is_clear_for(self, double distance) noexcept
    cdef double cost_to(self, double x, double y) except -1.0
    cdef bint would_stray(self, double run, double rise) except -1
    @cython.locals(is_by_aim=bint)
    cpdef look(self)
    cdef inline bint _should_look(self, double dt) noexcept
    cdef double _overshoot(self, Waypoints route) noexcept
    cdef bint _is_costly(self, Waypoints route, int waypoint, double cost) except -1
    @cython.locals(is_behind=bint)
    cdef _fall_back(self, Waypoints route)
    cdef _pass_waypoint(self)
    cdef double _eased_pace(self, double dt, double left) noexcept
    cdef double _turn(self, double run, double rise, double dt, double gap, double pace) noexcept
