cimport cython

from .jump_table cimport JumpTable
from .islands cimport Islands

@cython.final
cdef class Landmarks:
    cdef JumpTable table
    cdef double straight, diagonal
    cdef double[::1] distances

    @cython.locals(
        queue="int[::1]", costs="double[::1]", count=int, source=int, head=int, tail=int, diagonal_head=int,
        diagonal_tail=int, cell=int, cost=double, moves=int, direction=int, neighbour=int,
    )
    cpdef int measure(self, int corner, Islands islands, int island) except -1
