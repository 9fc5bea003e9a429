cimport cython

from .._core.heap cimport Heap
from .graph cimport Graph
from .landmarks cimport Estimate, Landmarks
from .parts cimport Ledge, Transit
from .rows cimport Rows

cdef double NEVER, _SLACK, _RISK
cdef int _STEP, _POP, _ADD, _BEATEN

@cython.final
cdef class Label:
    cdef readonly double left, right, seconds
    cdef readonly Ledge ledge
    cdef readonly Transit transit
    cdef readonly Label onward

    cpdef double takeoff(self, double x) noexcept
    cpdef double time_from(self, double x, double speed) noexcept

@cython.locals(label=Label)
cpdef Label new_label(Ledge ledge, double left, double right, double seconds, Transit transit, Label onward)

@cython.final
cdef class Field:
    cdef Graph _graph
    cdef Rows _rows
    cdef double _origin, _pace, _risk, _start_x, _limit
    cdef object _avoided, _near
    cdef int[::1] _firsts, _links
    cdef double[::1] _times, _hopeful
    cdef list _ledges, _moves
    cdef Heap _open
    cdef Estimate _estimate
    cdef int _start, _count

    @cython.locals(label=int)
    cpdef clear(self, bint is_wary, object avoided, Rows rows)
    cpdef bint head_for(self, Ledge start, double x, Ledge goal, double goal_x, Landmarks landmarks) except -1
    cpdef bint is_done(self) noexcept
    cpdef add_goal(self, Ledge ledge, double left, double right)
    @cython.locals(onward=Label, at=int, unmade=list, transit=Transit)
    cpdef Label best(self, Ledge ledge, double x)
    cpdef bint knows(self, Ledge ledge, double x) except -1
    @cython.locals(label=int, work="long long")
    cpdef Py_ssize_t advance(self, double steps, Ledge ledge, double x) except -1
    cpdef bint has_reached(self, int number) noexcept
    @cython.locals(label=int, number=int, at=int, ledge=Ledge)
    cpdef record(self, Landmarks landmarks, int landmark)
    cdef inline double _walk_to(self, double x) noexcept
    cdef inline double _time(self, int label, double x) noexcept
    @cython.locals(label=int, best=int, least=double)
    cdef inline int _best(self, Ledge ledge, double x) except -2
    @cython.locals(left=double, right=double, seconds=double)
    cdef Label _label_before(self, Label onward, Transit transit, Ledge ledge)
    @cython.locals(ledge=Ledge, x=double, y=double, ranked=Heap, rank=int, count=int, goal=Label)
    cdef int _add_near_goals(self) except -1
    @cython.locals(number=int, latest=int, seconds=double, walk=double)
    @cython.locals(count=int, work=int, index=int, transits=tuple, first=Py_ssize_t, at=Py_ssize_t, end=Py_ssize_t)
    cdef int _expand(self, int label) except -1
    cdef inline bint _beats(self, Py_ssize_t label, double least, double falling, double rising) noexcept
    @cython.locals(label=Py_ssize_t)
    cdef inline bint _is_beaten(self, int number, double least, double falling, double rising) noexcept
    @cython.locals(label=int, last=int, other=int, at=int, key=double)
    cdef _add(self, int number, double least, double falling, double rising, object move, int index, int onward)
    cdef _grow(self, int number)

cdef inline double _greater(double one, double other) noexcept
