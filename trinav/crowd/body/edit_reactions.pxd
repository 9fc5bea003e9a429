cimport cython

from .body cimport Body
from .route cimport length
from .transitions cimport doubt_failure

cdef int HELD, UNREACHABLE, CROSSING, UNPLACED, SOUND, DOUBTFUL, CUT, TO_GOAL, OFF_FLOOR, _HALVINGS
cdef double NEVER, _MARGIN, _OPENING_SLACK

@cython.final
cdef class Boxes:
    cdef int count
    cdef double[::1] _sides

    cdef inline double distance(self, int box, double x, double y) noexcept
    @cython.locals(box=int)
    cdef double nearest(self, double x, double y) noexcept
    @cython.locals(box=int)
    cdef bint meet(self, double x, double y, double end_x, double end_y, double margin) noexcept

@cython.final
cdef class Changes:
    cdef Boxes _closed, _repriced, _opened
    cdef int _ends
    cdef double[::1] _links, _via

    cdef tell(self, Body body)
    @cython.locals(index=int)
    cdef bint _crosses_new_ground(self, Body body) noexcept
    @cython.locals(end=int, box=int, rate=double)
    cdef bint _may_gain(self, Body body) except -1
    @cython.locals(done='int[::1]', end=int, best=int, _=int)
    cdef _measure_shortcuts(self)
    cdef inline double _end_x(self, int end) noexcept
    cdef inline double _end_y(self, int end) noexcept

@cython.locals(index=int)
cpdef check_route(Body body, Boxes boxes, double margin)
cdef _cut(Body body, int index, double x, double y)
@cython.locals(_=int, clear=double, blocked=double)
cdef double _clear_share(Body body, double x, double y, double run, double rise) except -1.0
