cimport cython

from .body cimport Body
from .waypoints cimport Waypoints, length

cdef int CROSSING, OFF_FLOOR
cdef double NEVER

@cython.final
cdef class Box:
    cdef double left, top, right, bottom

    cdef inline double distance(self, double x, double y) noexcept
    cdef inline bint is_near(self, double x, double y, double end_x, double end_y, double margin) noexcept

@cython.locals(index=int, x=double, y=double)
cpdef notice_closing(Body body, Box box)
cpdef notice_opening(Body body, Box box)
cdef _cut(Body body, Waypoints route, int index, double x, double y)
@cython.locals(clear=double, blocked=double, _=int)
cdef double _clear_share(Body body, double x, double y, double run, double rise) except -1.0
