cimport cython
from libc cimport math

from ..mesh.walker cimport Walker
from .route cimport Route, length

cdef int IDLE, WALKING, CROSSING, AT_LINK
cdef double NEVER

@cython.final
cdef class Body:
    cdef public double x, y, velocity_x, velocity_y, radius, size, speed
    cdef public int mode, news, triangle, next
    cdef public bint solid, pinned, on_route, sighted, final, straight, wants_path, asking
    cdef public double aim_x, aim_y, beyond, unseen, stop_short, acceleration, turn_rate
    cdef double wish_x, wish_y, stride, owed
    cdef double rank, handicap, urge_x, urge_y, strain, blocked, detour, sight
    cdef public double clear_x, clear_y, clearance
    cdef double best, stalled, patience
    cdef public double was_x, was_y, moved_x, moved_y, facing_x, facing_y
    cdef double rested, calm, contact, flock, place_x, place_y
    cdef public Walker walker
    cdef public Route route
    cdef public Body target, leader
    cdef public bint caught, thwarted, told_stuck, posted, returning, has_links
    cdef int detours, returns
    cdef public double goal_x, goal_y, within, steer_x, steer_y
    cdef public object agent

    cdef double beat(self) noexcept
    cpdef double remaining(self) noexcept
    cpdef head_for(self, int waypoint)
    cdef intend(self, double dt)
    cdef bint is_on_last_stretch(self) noexcept
    cdef ride(self, double distance)
    cdef walk(self, double dt)
    cdef drift(self, double velocity_x, double velocity_y, double dt)
    cpdef shift(self, double run, double rise)
    cdef bint is_clear_for(self, double distance) noexcept
    cdef double cost_to(self, double x, double y) except -1.0
    cpdef look(self)
    cdef inline bint _should_look(self, double dt) noexcept
    cdef bint _is_by_aim(self, Route route) noexcept
    cdef bint _is_costly(self, Route route, int waypoint, double cost) except -1
    cdef _fall_back(self, Route route)
    cdef _pass_waypoint(self)
    cdef double _eased_pace(self, double dt, double left) noexcept
    cdef double _turn(self, double run, double rise, double dt, double gap, double pace) noexcept
