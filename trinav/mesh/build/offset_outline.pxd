cimport cython
from libc cimport math

from ..._core.stack cimport Stack

cdef double _NEARLY_STRAIGHT

@cython.final
cdef class Outline:
    cdef double[::1] xy, box, _clip
    cdef Stack ends
    cdef int count, _first
    cdef bint _is_box
    cdef double _inset_x, _inset_y

    cdef void begin(self, double left, double top, double right, double bottom) noexcept
    @cython.locals(corner=int)
    cdef int add_box(self) except -1
    @cython.locals(at=int)
    cdef int add_ring(self, double[::1] xy, int first, int end, double radius) except -1
    @cython.locals(at=int, last=int)
    cdef int add_strip(self, double[::1] xy, int first, int end, double radius) except -1
    @cython.locals(winding=int, first=int, ring=int, at=int, before=int, ax=double, ay=double, bx=double, by=double)
    cdef bint meets(self, double left, double top, double right, double bottom) noexcept
    @cython.locals(x=double, y=double, in_x=double, in_y=double, out_x=double, out_y=double, has_room=bint)
    cdef int _add_corner(self, double[::1] xy, int before, int at, int after, double radius) except -1
    @cython.locals(corner=int, last=int)
    cdef int _add_box_corner(
        self, double x, double y, double in_x, double in_y, double out_x, double out_y, double radius
    ) except -1
    @cython.locals(half_width=double, half_height=double)
    cdef int _add_moved(self, double x, double y, int corner, double radius) except -1
    cdef int _add_beside(self, double[::1] xy, int at, int edge, double radius) except -1
    cdef inline int _add(self, double x, double y) except -1
    @cython.locals(side=int, slot=int)
    cdef void _end_ring(self) except *
    @cython.locals(axis=int, first=int, at=int, end=int, before=int, inner=int, outer=int, slot=int)
    cdef void _clip_to(self, int side) except *

cdef int _touching_corner(double run, double rise) noexcept
@cython.locals(crossings=int, first=int, ring=int, before=int, at=int, share=double)
cpdef bint is_inside(double[::1] xy, int[::1] ends, double x, double y) noexcept
