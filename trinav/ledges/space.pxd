cimport cython

from .parts cimport Block, Ledge, new_block
from .physique cimport Physique

cdef int SOLID, HAZARD, PLATFORM, RUNG
cdef double NEVER, STEEPEST, _MOST_STAIRS

@cython.final
cdef class Space:
    cdef readonly Physique physique
    cdef readonly double left, top, side
    cdef public double pit
    cdef int columns, rows
    cdef list cells, found
    cdef long long _looks

    cdef int column_of(self, double x) noexcept
    cdef int row_of(self, double y) noexcept
    @cython.locals(row=int, column=int, cell=list)
    cpdef add(self, Block block)
    @cython.locals(row=int, column=int)
    cpdef remove(self, Block block)
    @cython.locals(row=int, column=int, count=int, cell=list, block=Block, is_apart=bint)
    cdef int look(self, double left, double top, double right, double bottom) except -1
    cpdef list near(self, double left, double top, double right, double bottom)
    @cython.locals(count=int, piece=int, block=Block, is_gentle=bint, is_highest=bint)
    cpdef list blocks_of(self, double from_x, double from_y, double to_x, double to_y, int matter)
    @cython.locals(index=int, other=Block, ledge=Ledge, cover_left=double, cover_right=double, left=double, is_open=bint)
    cpdef list bare_parts(self, Block block)
    cdef bint _trim(self, Ledge ledge, Block block, bint opens_left, bint opens_right) noexcept
    @cython.locals(index=int, block=Block, ledge=Ledge, best=Ledge, least=double)
    cpdef Ledge ledge_at(self, double x, double y, double slack, bint on_ladder)
    @cython.locals(index=int, block=Block, ledge=Ledge, best=Ledge, least=double, ground=double, top=double)
    cpdef Ledge ledge_under(self, double x, double y)
    @cython.locals(index=int, block=Block, other=Ledge)
    cpdef tuple place_on(self, Ledge ledge, double x, double y)
    @cython.locals(other=Ledge)
    cpdef Ledge beside(self, Ledge ledge, int side)
    @cython.locals(index=int, block=Block, other=Ledge, high=Ledge, low=Ledge)
    cdef list neighbours(self, Ledge ledge)
    @cython.locals(index=int, block=Block)
    cpdef bint overlaps(self, double x, double y, int matter) except -1

cdef double _downhill(Block block, Physique physique) noexcept
