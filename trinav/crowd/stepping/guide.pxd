cimport cython

from ...grid.access cimport route_of
from ...grid.cells.links cimport Hop
from ...grid.search.route cimport Route
from ...path cimport Path
from .cells cimport Cells

cdef int NO_MOVE, BY_LINK, _NEAR, _FAR, _SLACK, _KEPT
cdef double NEVER, _ROUNDING

@cython.final
cdef class Guide:
    cdef readonly int head, last
    cdef public bint is_empty
    cdef int _join
    cdef double _total
    cdef double[::1] _rows

    @cython.locals(cell=int)
    cpdef int cell(self, int stop) noexcept
    @cython.locals(direction=int)
    cdef int direction(self, int stop) noexcept
    cdef double cost(self, int stop) noexcept
    cpdef double length(self, int stop) noexcept
    @cython.locals(stop=int)
    cdef int find(self, int cell, int most) noexcept
    @cython.locals(stop=int)
    cpdef list cells(self)
    cdef void begin(self, int cell) noexcept
    @cython.locals(route=Route, stops=list, index=Py_ssize_t)
    cdef bint load(self, Cells cells, Path path, int start) except -1
    cdef inline double _join_at(self, Cells cells, int cell, int stop, double least) except -1.0
    cdef int leading_moves(self, Cells cells) noexcept
    @cython.locals(far=int, stop=int, least=double)
    cdef double cost_from(self, Cells cells, int cell) except -1.0
    cdef start_from(self, Cells cells, int cell)
    @cython.locals(index=int, direction=int, at=int, cell=int)
    cdef int lead_in(self, Cells cells, int stop) except -1
    @cython.locals(index=int)
    cdef int lead_out(self, Cells cells, int stop) except -1
    @cython.locals(turn=int, stop=int, best=int, least=double)
    cdef bint end_at(self, Cells cells, int cell) except -1
    @cython.locals(stop=int, cell=int, direction=int, is_sound=bint)
    cdef bint cut_at_break(self, Cells cells) except -1
    cdef bint step_on(self, int direction) noexcept
    cdef inline void _end(self, int stop) noexcept
    cdef inline int _append_move(self, Cells cells, int direction) except -1
    @cython.locals(at=int)
    cdef inline int _append(self, int cell, int direction, double cost, double length) except -1
    @cython.locals(head=int, count=int, turn=int, index=int)
    cdef int _make_room(self, int before) except -1
