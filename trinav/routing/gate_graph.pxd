cimport cython

from .._core.heap cimport Heap
from ..scene.scene cimport Scene

cdef double NEVER

@cython.final
cdef class GateGraph:
    cdef int _count
    cdef int[::1] _first, _leads_to, _row, _parent
    cdef double[::1] _cost
    cdef Heap _heap
    cdef readonly double cost
    cdef readonly long long work

    @cython.locals(weights='double[::1]', tolls='double[::1]', node=int, onward=int, last=int, goal_map=int,
                   cost=double, left=double, best=double, work=cython.longlong, way=list)
    cpdef list cheapest(self, object edges, object fees, int start_map, list starts, dict goals, double direct)
    cdef inline int _reach(self, int node, double cost, int parent) except -1

@cython.locals(seen='double[::1]', number=Py_ssize_t, scene=Scene, edited=list)
cpdef list edited_maps(list maps, object versions)
