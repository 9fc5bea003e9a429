cimport cython

from ..cells.blocked cimport Blocked
from ..cells.cell_layout cimport CellLayout
from .costs cimport MoveCosts
from ..cells.links cimport Hop

@cython.final
@cython.freelist(8)
cdef class Route:
    cdef CellLayout layout
    cdef list stops

    @cython.locals(width=int, cell=int, end=int, across=int, down=int, offset=int)
    cdef list every_stop(self)
    @cython.locals(cost=double, at=Py_ssize_t, stops=list)
    cdef double cost(self, MoveCosts move_costs) except -1.0

@cython.locals(at=Py_ssize_t, cell=int, moves=int, hop=Hop)
cpdef Py_ssize_t first_break(MoveCosts move_costs, list stops, Blocked blocked) except -2

@cython.locals(route=Route)
cpdef Route make_route(CellLayout layout, list stops)

cpdef list without_loops(list stops)

@cython.locals(direction=int)
cdef int _direction(MoveCosts move_costs, int cell, int other) noexcept
