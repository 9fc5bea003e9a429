cimport cython

from ..._core.stack cimport Stack
from ..cells.blocked cimport Blocked
from ..cells.cell_layout cimport CellLayout
from ..cells.jump_table cimport JumpTable
from .costs cimport MoveCosts
from ..cells.links cimport Hop

@cython.final
cdef class Trail:
    cdef Stack stops
    cdef list hops

    cdef int clear(self) except -1
    cdef int add_hop(self, Hop hop) except -1
    @cython.locals(at=int, last=int)
    cdef void reverse(self) noexcept
    cdef int load(self, list stops) except -1
    @cython.locals(at=int, stop=int)
    cdef list every_stop(self, int width)
    @cython.locals(across=int, down=int, level=int, upright=int, first=int, second=int, firsts=int, seconds=int, bend=int, _=int)
    cdef bint go_direct(self, JumpTable table, int source, int target) except -1

@cython.final
cdef class Route:
    cdef CellLayout layout
    cdef list points
    cdef dict hops
    cdef int first, last

    @cython.locals(at=Py_ssize_t, opening=Py_ssize_t, hop=Hop)
    cdef list every_stop(self)
    @cython.locals(cost=double, at=Py_ssize_t, stops=list)
    cdef double cost(self, MoveCosts move_costs) except -1.0

@cython.locals(at=Py_ssize_t, cell=int, moves=int, hop=Hop)
cpdef Py_ssize_t first_break(MoveCosts move_costs, list stops, Blocked blocked) except -2

@cython.locals(cell=int, across=int, down=int, offset=int, _=int)
cdef int _walk_on(list every, int width, int end) except -1

cdef bint _is_clear(JumpTable table, int cell, int direction, int count) noexcept

cpdef list without_loops(list stops)

@cython.locals(direction=int)
cdef int _direction(MoveCosts move_costs, int cell, int other) noexcept
