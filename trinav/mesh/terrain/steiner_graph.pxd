cimport cython
from libc cimport math

from ..data.filtered_mesh cimport FilteredMesh
from .link_table cimport LinkTable
from .steiner_nodes cimport NodeTable
from .steiner_sweep cimport SteinerSweep

cdef double FAR, MISFIT
cdef int UNKNOWN, STALE, CURRENT

@cython.final
cdef class SteinerGraph:
    cdef readonly FilteredMesh filtered
    cdef LinkTable links
    cdef readonly SteinerSweep sweep
    cdef readonly NodeTable nodes
    cdef int first, last, room, outdated_count
    cdef readonly int size, capacity, expected
    cdef long long work, generation, version, _mesh_version, _moves, _wear, _next_survey
    cdef readonly long long stream_since
    cdef long long _last_change, _change_before, _changes
    cdef double _spacing, _usual_weight, _border
    cdef int[::1] outdated, targets, first_arc, next_arc, end_nodes, _ranges, _slots, _boxes, _group_boxes
    cdef readonly bint is_rough
    cdef float[::1] costs
    cdef unsigned char[::1] _states, _is_listed

    @cython.locals(used=int, changes=cython.longlong, is_worn=bint, is_lost=bint, fit=double, kept=int, edit=cython.longlong)
    cpdef int catch_up(self) except -1
    cdef void empty(self, double spacing, double reach) noexcept
    cdef inline int node(self, long long key) except -1
    cdef int load(self, int node) except -1
    cdef int load_vertex(self, int vertex) except -1
    @cython.locals(edge=int)
    cdef double edge_cost(self, int node, int target) except -1.0
    @cython.locals(kind=int, index=int, gate=cython.longlong, least=double)
    cdef long long gate(self, int node, int target) except *
    cdef long long most_nodes(self) noexcept
    cdef int take_outdated(self) noexcept
    cdef bint _has_new_border(self) noexcept
    @cython.locals(stride=int, sample=int, triangle=int, edge=int, count=int, rough=int, area=double, border=double, edges=double, octaves=double, spacing=double)
    cdef int _survey(self) except -1
    cdef int _start_afresh(self) except -1
    cdef int _allocate(self, long long expected) except -1
    cdef int _make_room(self, int room) except -1
    @cython.locals(is_new=bint, is_first=bint, first=int, last=int, side=int)
    cdef int _find_edges(self, int node) except -1
    cdef void _drop_edges(self) noexcept
    @cython.locals(left=int, top=int, right=int, bottom=int, node=int, group=int, across=bint)
    cdef int _outdate(self, int[::1] boxes, int box) except -1
    cdef int _list(self, int node) except -1
    @cython.locals(before=cython.int[::1], next_arc=cython.int[::1], end_nodes=cython.int[::1], point=cython.int[::1], node=int, arc=int)
    cdef int _join_links(self, LinkTable links) except -1
