cimport cython
from libc cimport math

from ..._core.stack cimport IndexSet, Stack
from ..data.triangulation cimport Triangulation, following, preceding
from .constraint_insertion cimport ConstraintInserter
from .offset_outline cimport Outline
from .triangle_editor cimport TriangleEditor

cdef int ROCK, MARGIN, COVER, TERRAIN_SHIFT, BANNED, SHORE, BLOCKED, COVERED, PLAIN
cdef double SLIVER

@cython.final
cdef class Painter:
    cdef Triangulation mesh
    cdef IndexSet triangles, vertices, _filled
    cdef long long[::1] box
    cdef int gain, changed
    cdef TriangleEditor _editor
    cdef ConstraintInserter _inserter
    cdef int[::1] _placed
    cdef Stack _edges, _windings

    cdef void forget(self) noexcept
    @cython.locals(editor=TriangleEditor, met=IndexSet, first=int, ring=int, index=int)
    cdef void paint(self, Outline outline, int mask, int value) except *
    @cython.locals(mesh=Triangulation, triangle=int, kind=int)
    cdef int ban(self, set kinds, int first, int last) except -1
    @cython.locals(mesh=Triangulation, removed=Stack, index=int, paint=int, kind=int, edge=int)
    cdef int finish(self) except -1
    @cython.locals(stride=int, coarsest=int, at=int)
    cdef int _insert_ring(self, Outline outline, int first, int end) except -1
    @cython.locals(mesh=Triangulation, met=IndexSet, index=int)
    cdef int _find_edges(self) except -1
    @cython.locals(mesh=Triangulation, filled=IndexSet, windings=Stack, head=int, index=int, winding=int, edge=int)
    cdef int _fill(self) except -1
    @cython.locals(a=int, b=int, c=int, winding=int, index=int, tail=int, head=int, rises=bint)
    cdef int _winding(self, int triangle) noexcept
    @cython.locals(
        mesh=Triangulation, sliver=IndexSet, head=int, first=int, edge=int, index=int, x=cython.longlong, y=cython.longlong
    )
    cdef void _paint_sliver(self, int seed, int bits, int left, int mask, int value) except *
    @cython.locals(edge=int)
    cdef inline int _paint_triangle(self, int triangle, int mask, int value) except -1
    @cython.locals(axis=int)
    cdef inline void _bound(self, int vertex) noexcept
