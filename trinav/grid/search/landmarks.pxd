cimport cython

from .costs cimport MoveCosts
from .field cimport Field
from ..cells.filtered_grid cimport FilteredGrid

cdef int _FAR
cdef long long _FILLED_PER_STEP

@cython.final
cdef class Landmarks:
    cdef MoveCosts move_costs
    cdef FilteredGrid filtered
    cdef Field field
    cdef Py_ssize_t count, filled
    cdef long long repainted
    cdef int[::1] costs
    cdef double units, unit
    cdef long long[::1] seen

    cdef bint is_ready(self) except -1
    @cython.locals(landmark=int)
    cdef bint is_worn_out(self) noexcept
    @cython.locals(most=int, landmark=int)
    cdef double bound(self, int cell, int other) noexcept
    @cython.locals(used="long long", after=Py_ssize_t, at=Py_ssize_t)
    cdef Py_ssize_t advance(self, long long steps) except -1
    @cython.locals(landmark=int)
    cdef int _next_behind(self) except -2
    @cython.locals(used=int, left=int, top=int, right=int, bottom=int, row=int, cell=int)
    cdef int _seed(self, int landmark) except -1
    @cython.locals(column=int, row=int)
    cdef int _seed_source(self, int landmark) except -1
