cimport cython

from .._core.heap cimport Heap
from .graph cimport Graph
from .parts cimport Ledge, Transit

cdef list _IDLE_HEAPS
cdef double NEVER, _SLACK, _RISK

@cython.final
@cython.no_gc
@cython.freelist(512)
cdef class Label:
    cdef readonly double left, right, seconds
    cdef Label sibling
    cdef readonly Ledge ledge
    cdef readonly Transit transit
    cdef readonly Label onward
    cdef bint is_beaten

    cpdef double takeoff(self, double x) noexcept
    cpdef double time_from(self, double x, double speed) noexcept

@cython.locals(label=Label)
cpdef Label new_label(Ledge ledge, double left, double right, double seconds, Transit transit, Label onward)

@cython.final
cdef class Field:
    cdef Graph _graph
    cdef double _pace, _risk, _toward
    cdef object _avoided, _near
    cdef list _firsts, _labels
    cdef Heap _open
    cdef int _start
    cdef double _start_x, _limit, _first_time, _second_time, _third_time
    cdef Field _first, _second, _third

    @cython.locals(landmark=Field, first=double, second=double, third=double)
    cpdef bint head_for(self, Ledge start, double x, Ledge goal, double goal_x, list landmarks) except -1
    @cython.locals(label=Label, least=double)
    cdef inline double at_most(self, int number, double left, double right) noexcept
    cpdef bint is_done(self) noexcept
    cdef inline double _estimate(self, int number, double left, double right) noexcept
    cpdef add_goal(self, Ledge ledge, double left, double right)
    @cython.locals(label=Label, best=Label, least=double)
    cpdef Label best(self, Ledge ledge, double x)
    cpdef bint knows(self, Ledge ledge, double x) except -1
    @cython.locals(label=Label, work="long long")
    cpdef Py_ssize_t advance(self, double steps, Ledge ledge, double x) except -1
    @cython.locals(ledge=Ledge, x=double, y=double)
    cdef int _add_near_goals(self) except -1
    @cython.locals(transit=Transit)
    cdef int _expand(self, Label label) except -1
    @cython.locals(other=Label, label=Label, last=Label)
    cdef inline _add(self, int number, double left, double right, double seconds, Transit transit, Label onward)
    @cython.locals(label=Label)
    cdef _unlink(self)
