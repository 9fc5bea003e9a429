cimport cython
from libc cimport math

from ..._core.stack cimport Stack
from .beams cimport Beam, Beams
from .outline_points cimport OutlinePoints

cdef double CUT, BEND
cdef int MANY_CUTS

@cython.final
cdef class FrontTracer:
    cdef Beams beams
    cdef OutlinePoints points
    cdef Stack ring, _lit, _fronts
    cdef int _first, _first_lit, _cuts
    cdef double _limit, _sag, _left, _top, _right, _bottom, _centre_x, _centre_y, _cut_x, _cut_y, _out_x, _out_y, _near, _far

    @cython.locals(number=int)
    cdef int trace(self, double sag) except -1
    @cython.locals(leave=int, enter=int, count=int, index=int)
    cdef int _trace_cell(self, int first, int outer_lit) except -1
    cdef inline int _before(self, int index) noexcept
    cdef inline double _x(self, int index) noexcept
    cdef inline double _y(self, int index) noexcept
    @cython.locals(index=int)
    cdef void _measure(self) noexcept
    cdef inline double _radius(self, Beam beam) noexcept
    @cython.locals(slot=int, index=int, past_right=int, past_left=int, past_front=int)
    cdef bint _sort_beams(self, int outer_lit) except -1
    cdef bint _face_away_from(self, int leave, int enter) except -1
    @cython.locals(slot=int, index=int)
    cdef bint _all_face(self, double x, double y) except -1
    @cython.locals(slot=int)
    cdef bint _may_hold_ring(self) except -1
    @cython.locals(is_wide=bint, gaps=int, index=int)
    cdef void _aim_cut(self) noexcept
    cdef inline double _past_cut(self, int index) noexcept
    @cython.locals(up=int, down=int, start=int, end=int, index=int, slot=int, starts_in=int, ends_in=int)
    cdef int _halve(self) except -1
    cdef int _copy_arc(self, int first, int size, int head, int index, int stop, int tail) except -1
    cdef inline bint _span(self, Beam beam, double x, double y, double run, double rise, double near, double far) noexcept
    cdef inline void _keep_inside(self, double past, double slope) noexcept
    cdef int _beam_at(self, int point) except -2
    cdef inline double _tilt(self, int number, int point, double run, double rise) except? -1.0
    @cython.locals(best=int, slot=int)
    cdef void _follow(self, int start, int end, int start_beam, int end_beam) except *
    @cython.locals(index=int)
    cdef void _span_cell(self, double x, double y) noexcept
    @cython.locals(index=int, other=int, is_in=int)
    cdef int _join_straight(self) except -1
    @cython.locals(index=int)
    cdef void _find_centre(self) noexcept
    @cython.locals(index=int)
    cdef int _bend_off_side(self, int start) except -1
