cimport cython
from libc cimport math

from .ground cimport Ground
from .ray cimport Ray
from .ripple cimport Ripple
from .spot cimport Spot
from .triangulation cimport Triangulation, following

cdef double BLOCKED, HAIR

@cython.final
cdef class Walker:
    cdef readonly Ground ground
    cdef Triangulation mesh
    cdef readonly double x, y
    cdef readonly double[::1] walls
    cdef Ray _ray
    cdef Ripple _ripple
    cdef Spot _start
    cdef object __weakref__

    cpdef int locate(self, int hint, double x, double y) except -2
    cpdef double cost(self, int hint, double ax, double ay, double bx, double by) except -1.0
    cpdef object cast(self, double ax, double ay, double bx, double by)
    @cython.locals(last_vertex=int, stop=double)
    cpdef int slide(self, int hint, double ax, double ay, double bx, double by) except -2
    cdef int arrive(self, double ax, double ay, double bx, double by) except -1
    cdef inline int _stop_in(self, int triangle) except -2
    @cython.locals(edge=int, slot=int, count=int)
    cpdef int walls_near(self, int hint, double x, double y, double distance) except -1
    @cython.locals(end_x=cython.longlong, end_y=cython.longlong, excess=double)
    cdef int _shoot(self, double x, double y) except -2
    cdef inline double _steps_x(self, double x) noexcept
    cdef inline double _steps_y(self, double y) noexcept

cdef tuple _unit(double x, double y)
