cimport cython
from libc cimport math

from ...path cimport Path, make_path
from ..cells.blocked cimport Blocked
from ..cells.cell_layout cimport CellLayout
from .costs cimport MoveCosts
from ..cells.endpoints cimport End
from ..cells.links cimport Hop
from .route cimport Route, Trail

cdef int _WORK_PER_STEP

@cython.final
cdef class PathBuilder:
    cdef MoveCosts move_costs
    cdef CellLayout layout
    cdef Route route
    cdef Blocked blocked
    cdef End first, last
    cdef list points, kept
    cdef dict hops, kept_hops
    cdef Py_ssize_t opening, at
    cdef double x, y, before_x, before_y
    cdef bint has_left, is_smooth

    @cython.locals(hop=Hop, layout=CellLayout, route=Route, at=int, cell=int, column=int, row=int)
    cdef int trace(self, MoveCosts move_costs, Trail trail, Blocked blocked, End first, End last) except -1
    cdef inline int _open(self, End first) except -1
    @cython.locals(both=double, is_turn=bint, in_line=bint)
    cdef inline int _add(self, double x, double y) except -1
    @cython.locals(first=End)
    cdef inline int _close(self, End last) except -1
    @cython.locals(point=tuple, hop=Hop, end=End)
    cdef Py_ssize_t smooth(self, long long steps) except -1
    @cython.locals(
        priced=bint, length=double, cost=double, points=list, at=Py_ssize_t, links=dict, hop=Hop, path=Path,
        a_x=double, a_y=double, b_x=double, b_y=double,
    )
    cdef Path path(self, bint complete)
    @cython.locals(count=Py_ssize_t, before=tuple, turn=tuple)
    cdef bint _can_skip(self, tuple point, End end) except -1
    cdef double _cost(self, tuple a, tuple b, Blocked blocked) except -1.0
