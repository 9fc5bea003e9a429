cimport cython
from libc cimport math

from ...path cimport Path, make_path
from ..cells.blocked cimport Blocked
from ..cells.cell_layout cimport CellLayout
from .costs cimport MoveCosts
from ..cells.endpoints cimport End
from ..cells.links cimport Hop
from .route cimport Route

cdef int _WORK_PER_STEP

@cython.final
@cython.freelist(4)
cdef class PathBuilder:
    cdef MoveCosts move_costs
    cdef CellLayout layout
    cdef Route route
    cdef Blocked blocked
    cdef list points, stretches, hops, ends, kept
    cdef Py_ssize_t stretch, at

    @cython.locals(hop=Hop)
    cdef int trace(self, MoveCosts move_costs, Route route, Blocked blocked, End first, End last) except -1
    cdef int _open(self, End first) except -1
    @cython.locals(first=End)
    cdef int _close(self, End last) except -1
    @cython.locals(points=list)
    cdef Py_ssize_t smooth(self, long long steps) except -1
    cdef bint is_smooth(self) noexcept
    @cython.locals(
        priced=bint, length=double, cost=double, points=list, step=Py_ssize_t, links=dict, hop=Hop, path=Path,
        a_x=double, a_y=double, b_x=double, b_y=double,
    )
    cdef Path path(self, bint complete)
    @cython.locals(
        x=double, y=double, last_x=double, last_y=double, before_x=double, before_y=double, longer=double,
        count=Py_ssize_t,
    )
    cdef int _add(self, tuple point) except -1
    @cython.locals(count=Py_ssize_t, before=tuple, turn=tuple, end=End)
    cdef bint _can_skip(self, tuple point) except -1
    cdef double _cost(self, tuple a, tuple b, Blocked blocked) except -1.0
