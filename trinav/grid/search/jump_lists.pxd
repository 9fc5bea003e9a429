cimport cython

from ..cells.jump_table cimport JumpTable

cdef int _LONGEST_LIST, _MOST_LISTS, _CALM

@cython.final
cdef class JumpLists:
    cdef JumpTable table
    cdef long long version
    cdef int searches, count, free, mask
    cdef double[::1] costs
    cdef int[::1] numbers, pairs

    cdef bint follow(self, JumpTable table, long long version, bint is_new_search) except -1
    cdef int find(self, int node) noexcept
    cdef void keep(self, int node) except *
    @cython.locals(place=int)
    cdef inline int _place(self, long long node) noexcept
    @cython.locals(at=int)
    cdef int _spread_out(self, int[::1] old) except -1
