cimport cython
from libc cimport math

from ..path cimport Path, make_path
from .jump_table cimport JumpTable
from .endpoints cimport End
from .astar_jps cimport GridAStar
from .costs cimport MoveCosts

cdef int _WORK_PER_STEP

@cython.final
@cython.freelist(4)
cdef class PathBuilder:
    cdef MoveCosts move_costs
    cdef JumpTable table
    cdef list points, stretches, links, ends, kept
    cdef Py_ssize_t stretch, at

    @cython.locals(count=int, heading=int, parent=int, near=End, far=End)
    cdef int trace(self, GridAStar astar, int cell, bint forward) except -1
    @cython.locals(first=End)
    cdef int close(self, End last) except -1
    @cython.locals(points=list)
    cdef int reverse(self) except -1
    @cython.locals(points=list)
    cdef Py_ssize_t smooth(self, long long steps) except -1
    cdef bint is_smooth(self) noexcept
    @cython.locals(
        priced=bint, length=double, cost=double, points=list, step=Py_ssize_t, links=dict,
        a_x=double, a_y=double, b_x=double, b_y=double,
    )
    cdef Path path(self, bint complete)
    @cython.locals(swept=int)
    cdef inline int _bend(self, int parent, int across, int down) noexcept
    @cython.locals(
        x=double, y=double, last_x=double, last_y=double, before_x=double, before_y=double, longer=double,
        count=Py_ssize_t,
    )
    cdef int _add(self, tuple point) except -1
    @cython.locals(count=Py_ssize_t, before=tuple, turn=tuple, end=End)
    cdef bint _can_skip(self, tuple point) except -1
    cdef double _cost(self, tuple a, tuple b) except -1.0
