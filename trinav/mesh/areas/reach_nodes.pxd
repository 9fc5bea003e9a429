cimport cython
from libc cimport math

from ..._core.heap cimport Heap
from ..._core.stack cimport Stack
from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport Triangulation, following
from .view_outlines cimport half_chord, share_nearest

ctypedef long long big

cdef double FAR, SPACING, STEEPEST
cdef int PLACE, VERTEX, SAMPLE, BLOCK

@cython.final
cdef class ReachNodes:
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef readonly int count
    cdef int _room
    cdef double limit
    cdef big[::1] xy
    cdef int[::1] kinds, parts, parents
    cdef double[::1] costs, weights
    cdef Stack blocks
    cdef Heap _queue
    cdef dict _numbers

    cdef int clear(self, double limit) except -1
    cdef int add(self, int kind, int part, big x, big y) except -1
    cdef int pop(self) noexcept
    cdef int offer(self, int node, double cost, int parent, double weight) except -1
    cdef double cost_to(self, int parent, big x, big y, double weight) noexcept
    @cython.locals(first=int, node=int)
    cdef int offer_vertex(self, int edge, int parent, double weight) except -1
    @cython.locals(x=big, y=big, run=big, rise=big, low=int, start=int, index=int, node=int)
    cdef int offer_samples(self, int edge, double first, double last, int parent, double weight) except -1
    @cython.locals(node=int)
    cdef double vertex_cost(self, int edge) except -1.0
    cdef double coarseness(self, int edge) noexcept
    cdef int _wedge_of(self, int edge) noexcept
    cdef int side_beyond(self, int sample) noexcept
    @cython.locals(weight=double, share=double)
    cdef int _sample_count(self, int edge, double length) noexcept
    @cython.locals(key=big, start=int, index=int, share=double, x=double, y=double)
    cdef int _block(self, big edge, int block, int count) except -1
    cdef int _grow(self) except -1
