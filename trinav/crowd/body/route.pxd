cimport cython
from libc cimport math

cdef int SOUND, STALE, MISSING
cdef double NEVER

@cython.final
cdef class Route:
    cdef readonly int next, last, last_link, detour_end, trip, condition
    cdef readonly bint active, final, complete
    cdef public bint sighted
    cdef readonly double aim_x, aim_y, beyond, stop_short, unseen, rate, goal_x, goal_y, cost
    cdef readonly long long version
    cdef readonly dict links
    cdef double[::1] rows

    cpdef clear(self)
    @cython.locals(index=int)
    cpdef load(self, list points, dict links, int first)
    cpdef void head_for(self, int waypoint) noexcept
    cpdef double x(self, int index) noexcept
    cpdef double y(self, int index) noexcept
    cdef double left(self, int index) noexcept
    cdef bint is_link(self, int leg) noexcept
    cdef bint is_on_last_stretch(self) noexcept
    cdef void end_at(self, int index, double x, double y) noexcept
    @cython.locals(index=int)
    cdef void rejoin_at(self, double x, double y) noexcept
    cpdef bint is_stale(self) noexcept
    cpdef void worsen(self, int condition) noexcept
    @cython.locals(index=int)
    cpdef list points_from(self, int first)
    @cython.locals(index=int)
    cpdef double distance_to(self, double from_x, double from_y, double x, double y) noexcept
    @cython.locals(index=int, left=double)
    cdef void _measure(self) noexcept

cpdef double length(double x, double y) noexcept
@cython.locals(share=double)
cpdef double line_distance(double from_x, double from_y, double to_x, double to_y, double x, double y) noexcept
