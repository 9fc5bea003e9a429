cimport cython
from libc cimport math

from ..._core.stack cimport Stack
from ...grid.access cimport context_of
from ...grid.cells.cell_layout cimport CellLayout
from ...grid.cells.links cimport Hop
from ...grid.grid cimport Grid
from ...grid.search.costs cimport MoveCosts
from ...scene.query_filter cimport QueryFilter

cdef int NO_MOVE
cdef double NEVER

@cython.final
cdef class Cells:
    cdef MoveCosts costs, _locked
    cdef readonly CellLayout layout
    cdef readonly int width, count, breadth
    cdef readonly double pitch
    cdef readonly bint takes_links, has_keys, is_built
    cdef bint _is_diagonal
    cdef int _first, _second, _firsts, _seconds
    cdef Stack trail, footprint
    cdef int[::1] offsets
    cdef double[::1] vectors
    cdef readonly Grid grid
    cdef readonly QueryFilter filter
    cdef QueryFilter _keyless
    cdef object __weakref__

    cpdef refresh(self, bint may_wait=*)
    @cython.locals(u=int, v=int, direction=int, row=int, column=int)
    cdef _lay_out(self, bint is_diagonal)
    cpdef int at(self, double x, double y) noexcept
    cpdef tuple centre(self, int cell)
    cpdef tuple tile(self, int cell)
    cpdef bint is_open(self, int cell) noexcept
    cpdef bint allows(self, int cell, int direction) noexcept
    @cython.locals(direction=int)
    cpdef list neighbours(self, int cell, bint has_diagonals=*)
    @cython.locals(moves=int)
    cdef bint is_lane(self, int cell) noexcept
    cdef bint is_locked(self, int cell) noexcept
    cpdef bint needs_key(self, int cell, int direction) noexcept
    @cython.locals(direction=int)
    cpdef int direction(self, int cell, int other) noexcept
    cdef bint is_sharp(self, int first, int second) noexcept
    @cython.locals(hop=Hop, best=Hop)
    cdef Hop hop(self, int cell, int other)
    cpdef object link(self, int cell, int other)
    @cython.locals(hop=Hop)
    cpdef list link_exits(self)
    cdef bint has_shortcuts(self) except -1
    cpdef int place_at(self, tuple point) except -2
    @cython.locals(cell=int, direction=int)
    cdef list _next_ring(self, list ring, set seen)
    cpdef double span(self, int cell, int other) noexcept
    @cython.locals(moves=int)
    cdef int moves_toward(self, int cell, int other) noexcept
    cpdef double walk(self, int cell, int other, bint may_bend) except -1.0
    @cython.locals(end=int, index=int)
    cpdef int toward(self, int cell, double run, double rise) except -1
    @cython.locals(index=int)
    cpdef list trail_from(self, int cell)
    cdef inline bint _has_diagonal(self, int u, int v) noexcept
    cdef inline void _split(self, int u, int v) noexcept
    @cython.locals(firsts=int, seconds=int, error=int, direction=int, is_first=bint, can_bend=bint, cost=double)
    cdef double _walk(self, int cell, bint may_bend) except -1.0

cdef int _rounded(double number) noexcept
