cimport cython

from .parts cimport Block, Ledge, new_block
from .physique cimport Physique
from .space cimport Space

cdef int SOLID, HAZARD, PLATFORM, RUNG

@cython.final
cdef class Layout:
    cdef object _scene
    cdef Physique _physique
    cdef readonly object outlines
    cdef readonly Space space
    cdef dict _parts, _ladders
    cdef int _ladder_count
    cdef readonly list added, removed, touched

    @cython.locals(block=Block)
    cdef list _add_edge(self, tuple edge, bint is_wall, bint is_new)
    cdef _remove(self, Block block)
    @cython.locals(ledge=Ledge, other=Ledge)
    cdef _find_ledges(self, Block block, bint is_new)
    @cython.locals(block=Block)
    cdef _update_ladder_tops(self)
    @cython.locals(block=Block, ledge=Ledge, top=Block)
    cdef int _update_rungs(self, tuple box) except -1
