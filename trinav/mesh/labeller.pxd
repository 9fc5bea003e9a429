cimport cython

from ..heap cimport Heap
from .graph cimport Graph
from .hub_order cimport HubOrder
from .labels cimport Labels, grade
from .sight cimport Sight

cdef double FAR, TIE

@cython.final
cdef class Labeller:
    cdef readonly bint done
    cdef readonly int hubs, entries, kept
    cdef Graph _graph
    cdef HubOrder _order
    cdef Sight _sight
    cdef int[::1] _blocks, _pool_hubs, _pool_origins, _is_hub, _states, _parents, _nodes, _reached, _places
    cdef double[::1] _pool_distances, _from_root, _costs
    cdef float[::1] _bends
    cdef int _pool_size, _reached_count, _root, _written
    cdef Heap _open
    cdef bint _is_sample

    cpdef bint is_hub(self, int vertex) noexcept
    cpdef int begin(self, int root, bint is_sample) except -1
    @cython.locals(work=cython.longlong)
    cpdef int advance(self, int steps) except -1
    @cython.locals(vertex=int)
    cpdef int write(self, Labels labels, int first, int last) except -1
    @cython.locals(vertex=int, entry=int, work=int)
    cpdef int link(self, Labels labels, int first, int last) except -1
    @cython.locals(entry=int)
    cdef int _write_side(self, Labels labels, int state) except -1
    @cython.locals(entry=Py_ssize_t)
    cdef inline bint _is_covered(self, int vertex) noexcept
    cdef inline int _expand(self, int vertex, int state) except -1
    cdef inline int _reach(self, int state, double cost, double bend, int parent) except -1
    cdef inline int _keep(self, int vertex, int state) except -1
    cdef inline int _add_entry(self, int vertex, int state, int parent) except -1
    cdef int _move_block(self, int vertex, int room) except -1
    cdef int _finish(self) except -1
