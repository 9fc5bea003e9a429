cimport cython
from libc cimport math

from ..._core.stack cimport IndexSet, Stack
from ..data.triangulation cimport Triangulation, following, preceding
from .triangle_editor cimport TriangleEditor

cdef double SNAP
cdef int SLACK, _MOST_TRIES

@cython.final
cdef class ConstraintInserter:
    cdef TriangleEditor editor
    cdef Triangulation mesh
    cdef IndexSet vertices
    cdef Stack _targets, _crossed

    @cython.locals(edge=int)
    cdef int insert_vertex(self, double x, double y, int near) except -1
    @cython.locals(tries=int)
    cdef int insert_segment(self, int start, int end) except -1
    @cython.locals(best=int, least=cython.longlong, index=int, edge=int)
    cdef int _vertex_near(self, int triangle, long long x, long long y) noexcept
    @cython.locals(is_fixed=bint)
    cdef int _attract_edges(self, int vertex) except -1
    cdef int _walk(self, int start, int target, bint through_all) except -1
    cdef int _cross(self, int right, int left, int start, int target) except -1
    @cython.locals(past_head=bint, past_tail=bint)
    cdef bint _bend_through(self, int tail, int head, int vertex, int depth) except -1
    @cython.locals(at=int, mesh=Triangulation, editor=TriangleEditor, queue=Stack, one=int, other=int)
    cdef int _connect(self, int start, int target) except -1
    @cython.locals(at=int, mesh=Triangulation, crossed=Stack, right=int, left=int)
    cdef int _follow_edges(self, int start, int end) except -1
    cdef inline bint _is_beside(self, int vertex, int one, int other, double distance) noexcept
    cdef inline long long _squared(self, int one, int other) noexcept
