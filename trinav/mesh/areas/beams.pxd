cimport cython
from libc cimport math

from ..data.triangulation cimport Triangulation, preceding
from .windows cimport Edge, Window, Windows

cdef double TINY, NARROWEST, MARGIN

@cython.final
cdef class Beam:
    cdef double x, y, cost, first_exit, last_exit, right_x, right_y, left_x, left_y, right_offset, left_offset

    cdef inline double past_right(self, double x, double y) noexcept
    cdef inline double past_left(self, double x, double y) noexcept

@cython.final
cdef class Beams:
    cdef Windows windows
    cdef Triangulation mesh
    cdef int count
    cdef double weight, _side, _apex_along, _apex_away, _narrowest, _slack
    cdef list _beams
    cdef Edge _edge

    cdef void begin(self, int triangle) noexcept
    cdef inline Beam beam(self, int number)
    @cython.locals(best=int, number=int)
    cdef int cheapest(self, double x, double y) except -2
    cdef inline double cost_at(self, int number, double x, double y) except? -1.0
    cdef inline Beam add_source(self, double x, double y, double cost)
    @cython.locals(before=Window, was_wanted=bint, is_wanted=bint)
    cdef int add_through(self, int half, bint only_fresh) except -1
    cdef inline double _cosine(self, Window window, double place) noexcept
    cdef inline int _add_fan_before(self, Window window, double cosine) except -1
    cdef inline int _add_fan_after(self, Window window) except -1
    cdef void _add_window(self, Window window, double first, double last) except *
    cdef void _add(self, double first, double last, double first_cosine, double last_cosine, double along, double away, double cost) except *
    cdef inline double _exit(self, double place, double cosine, double sine) noexcept
