cimport cython

from ..._core.stack cimport Stack
from .cell_layout cimport CellLayout

cdef long long _FURTHEST
cdef object _LEAST, _MOST

@cython.locals(x=object, y=object)
cpdef tuple as_cell(object cell, str name)
cpdef int moves_past(CellLayout layout, int around, int moves) noexcept

@cython.final
cdef class Blocked:
    cdef int first_x, first_y, columns, rows
    cdef set exempted
    cdef long long mask
    cdef const unsigned char[::1] marks
    cdef long long[::1] slots

    @cython.locals(at=Py_ssize_t, across=int)
    cdef int exempt(self, CellLayout layout, int cell) except -1
    @cython.locals(x=int, y=int, key="long long", is_listed=bint)
    cdef inline bint _has_tile(self, CellLayout layout, int column, int row) noexcept
    @cython.locals(at=Py_ssize_t, across=int)
    cdef bint has(self, CellLayout layout, int column, int row) noexcept
    @cython.locals(at=Py_ssize_t, column=int, row=int, first=int, last=int, other=int)
    cdef int _list_takers(self, CellLayout layout, int tile, Stack cells) except -1
    cdef bint has_cell(self, CellLayout layout, int cell) noexcept
    @cython.locals(slot="long long", key="long long", index=int, cell=int, x=int, y=int)
    cdef int list_cells(self, CellLayout layout, Stack cells) except -1
    @cython.locals(around=int, direction=int, across=int, down=int)
    cdef int allowed(self, CellLayout layout, int column, int row, int moves) noexcept
    @cython.locals(key="long long")
    cdef int _store(self, list cells) except -1
    cdef inline long long _key(self, long long x, long long y) noexcept
    @cython.locals(slot="long long")
    cdef inline long long _slot(self, long long key) noexcept
