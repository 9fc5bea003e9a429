cimport cython
from libc cimport math

from ..._core.stack cimport Stack
from ..data.triangulation cimport Triangulation, following
from .constraint_insertion cimport ConstraintInserter
from .triangle_editor cimport TriangleEditor

cdef int BLOCKED, PLAIN, _CLOSE
cdef double _SNAPPED

@cython.final
cdef class RingInserter:
    cdef readonly Triangulation mesh
    cdef TriangleEditor _editor
    cdef ConstraintInserter _inserter
    cdef double[::1] _xy
    cdef int[::1] _after, _placed, _is_seen
    cdef Stack _waiting
    cdef int _stride, _point, _segment
    cdef double _lost

    @cython.locals(used=int, at=int, near=int)
    cpdef int insert_vertices(self, int steps) except -1
    @cython.locals(used=int, start=int, end=int)
    cpdef int insert_segments(self, int steps) except -1
    @cython.locals(
        mesh=Triangulation, waiting=Stack, count=int, triangle=int, edge=int, beyond=int, is_floor=bint, is_wall=bint
    )
    cpdef int fill(self, int steps) except -1
    @cython.locals(changed=int)
    cdef inline int _spent(self) noexcept
    @cython.locals(run=double, rise=double)
    cdef inline double _length(self, int one, int other) noexcept
