cimport cython
from libc cimport math

from ..._core.heap cimport Heap

@cython.final
cdef class HubOrder:
    cdef readonly int count
    cdef int work
    cdef int[::1] _nodes, _first_node
    cdef double[::1] _scores, _queued
    cdef Heap _queue

    cpdef int reserve(self, Py_ssize_t nodes) except -1
    cdef int add_node(self, int vertex, int parent) except -1
    @cython.locals(node=int)
    cdef int finish_tree(self, int root) except -1
    cpdef int offer(self, int vertex) except -1
    cpdef int pick(self) except -2
    cdef void _cut(self, int top) noexcept
    cdef inline void _resize(self, int node, int size) noexcept

cdef double _worth(int size) noexcept
