cimport cython

from ...scene.query_filter cimport QueryFilter
from .jump_table cimport JumpTable

cdef int _MOST_EXITS

@cython.final
cdef class Islands:
    cdef JumpTable table
    cdef int columns, rows, best_cell
    cdef readonly int size
    cdef double best_distance, shortest
    cdef bint stale
    cdef QueryFilter keys
    cdef dict joined
    cdef short[::1] pieces
    cdef int[::1] piece_counts, exits, exit_counts, firsts, parents, stack, sizes

    @cython.locals(left=int, top=int, row=int, column=int, chunk=int)
    cdef int refresh(self, list windows) except -1
    cdef int of(self, int cell) except -1
    @cython.locals(cell=int)
    cdef int largest(self) except -2
    @cython.locals(inside_u=double, inside_v=double, home_column=int, home_row=int, ring=int, row=int, column=int, cell=int)
    cdef int nearest(self, double x, double y, set among) except -2
    @cython.locals(across=double, down=double, near=bint)
    cdef int _look_in(self, int column, int row, double x, double y, set among) except -1
    @cython.locals(wanted=int, piece=int)
    cdef bint _choose_pieces(self, int chunk, set among) except -1
    @cython.locals(cell_x=int, cell_y=int)
    cdef void _look_at_cells(self, int column, int row, double x, double y) noexcept
    @cython.locals(left=int, right=int, top=int, bottom=int, size=int, count=int, y=int, cell=int, chunk=int)
    cdef void _split(self, int column, int row) noexcept
    @cython.locals(waiting=int, direction=int, neighbour=int)
    cdef inline void _flood(self, int cell, int piece) noexcept
    @cython.locals(chunk=int, left=int, right=int, top=int, bottom=int, x=int, y=int, before=int)
    cdef void _find_exits(self, int column, int row) noexcept
    @cython.locals(direction=int, slot=int, cell=int, across=int, down=int, beyond=int, code=int)
    cdef void _add_exits(self, int chunk, int x, int y, int directions) noexcept
    @cython.locals(count=int, chunk=int, piece=int, slot=int, code=int, other=int)
    cdef int _join(self) except -1
    cdef inline int _chunk(self, int cell) noexcept
    cdef inline int _piece(self, int cell) noexcept
    cdef inline int _root(self, int piece) noexcept
    cdef bint is_empty(self) noexcept
    cdef inline int _node(self, int cell) noexcept
    @cython.locals(joined=dict)
    cdef inline int _island(self, int node) except -1
    @cython.locals(cell=int, direction=int)
    cdef dict _join_by_doors(self, QueryFilter keys)
    @cython.locals(moves=int, last=int, direction=int, node=int, here=int, there=int)
    cdef int _join_moves(self, dict parents, int cell, QueryFilter keys) except -1
    cdef inline void _look_at(self, int column, int row, double x, double y) noexcept

@cython.locals(parent=int, onward=int)
cdef int _top(dict parents, int node) except -1
