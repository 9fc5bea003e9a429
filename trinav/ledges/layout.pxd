cimport cython

from .outlines cimport Outlines
from .parts cimport Block, Ledge, new_block
from .physique cimport Physique
from .space cimport Space

cdef int SOLID, HAZARD, PLATFORM, RUNG

@cython.final
cdef class Layout:
    cdef object _scene
    cdef Physique _physique
    cdef readonly Outlines outlines
    cdef readonly Space space
    cdef dict _parts, _ladders
    cdef int _ladder_count
    cdef bint _is_new
    cdef readonly list added, removed, touched

    cdef _touch(self, double left, double top, double right, double bottom)
    @cython.locals(block=Block)
    cdef list _add_edge(self, tuple edge, bint is_wall)
    cdef _remove(self, Block block)
    @cython.locals(block=Block, ledge=Ledge, index=Py_ssize_t)
    cdef _find_ledges(self, list blocks)
    @cython.locals(other=Ledge)
    cdef Ledge _keep(self, Ledge ledge, list old)
    @cython.locals(left=double, top=double, right=double, bottom=double)
    @cython.locals(box_left=double, box_top=double, box_right=double, box_bottom=double)
    cdef list _ladders_near(self, list boxes)
    @cython.locals(block=Block)
    cdef _update_ladder_tops(self)
    @cython.locals(block=Block, ledge=Ledge, top=Block)
    cdef int _update_rungs(self, tuple box) except -1
    @cython.locals(block=Block, under=Block, index=int)
    cdef list _grazing_heights(self, double left, double top, double right, double bottom)
    cdef double _jump_length(self) noexcept
