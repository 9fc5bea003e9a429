cimport cython

from ..._core.heap cimport Heap
from ..search.visibility_graph cimport VisibilityGraph
from .hub_order cimport HubOrder
from .hub_labels cimport HubLabels
from ..search.triangular_expansion cimport TriangularExpansion

cdef long long ARRIVING, STATE_MASK, BEND_MASK, HUB_BITS
cdef double LEAVING, FAR, TIE, FINE

@cython.final
cdef class HubLabeller:
    cdef readonly bint done
    cdef readonly int hubs, entries
    cdef VisibilityGraph _graph
    cdef HubOrder _order
    cdef TriangularExpansion _expansion
    cdef int[::1] _blocks, _pool_hubs, _pool_nodes, _trails, _is_hub
    cdef int[::1] _states, _bends, _parents, _nodes, _reached, _kept, _sizes, _heavy
    cdef double[::1] _pool_distances, _from_root, _costs
    cdef int _pool_size, _reached_count, _kept_count, _trail_count, _root, _written
    cdef Heap _open
    cdef bint _is_sample

    cpdef bint is_hub(self, int vertex) noexcept
    cpdef int reserve(self, Py_ssize_t entries) except -1
    cdef int _reserve_pool(self, Py_ssize_t size) except -1
    cpdef int begin(self, int root, bint is_sample) except -1
    @cython.locals(work=cython.longlong)
    cpdef int advance(self, int steps) except -1
    @cython.locals(vertex=int)
    cpdef int write(self, HubLabels labels, int first, int last) except -1
    @cython.locals(entry=int, bend=int, tag=cython.longlong)
    cdef int _write_side(self, HubLabels labels, int state) except -1
    @cython.locals(entry=Py_ssize_t)
    cdef inline bint _is_covered(self, int vertex) noexcept
    @cython.locals(code=cython.longlong, edge=Py_ssize_t)
    cdef inline int _expand(self, int vertex, int state) except -1
    cdef inline int _reach(self, int state, double cost, int bend, int parent) except -1
    cdef inline int _keep(self, int vertex) except -1
    cdef inline int _add_entry(self, int vertex) except -1
    @cython.locals(index=int, node=int, onward=int)
    cdef int _add_trails(self) except -1
    cdef int _move_block(self, int vertex, int room) except -1
    cdef int _finish(self) except -1
