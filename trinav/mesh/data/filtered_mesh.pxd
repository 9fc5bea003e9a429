cimport cython
from libc cimport math

from ..._core.stack cimport IndexSet
from ...scene.scene cimport Scene
from .islands cimport Islands
from .triangulation cimport Triangulation, following, preceding

cdef int IDLE, CORNER, FREE, _CLASSIFIED_A_STEP
cdef double FORBIDDEN

@cython.final
cdef class FilteredMesh:
    cdef readonly Triangulation mesh
    cdef readonly double[::1] weights
    cdef readonly double least_weight
    cdef readonly bint weighted, has_borders
    cdef readonly long long version
    cdef Scene scene
    cdef long long shown
    cdef readonly object source
    cdef int[::1] changes, portals, walls
    cdef readonly int[::1] wedge
    cdef float[::1] wall_directions
    cdef readonly int[::1] touching
    cdef readonly unsigned char[::1] is_wall, role
    cdef Islands _islands
    cdef FilteredMesh _model
    cdef long long _triangles_left, _vertices_left
    cdef bint _is_reweighed
    cdef object __weakref__

    cdef int set_weights(self, tuple weights) except -1
    cdef bint _fits(self, FilteredMesh other) except -1
    cdef int _share(self, FilteredMesh model) except -1
    @cython.locals(count=cython.longlong, vertices=cython.longlong)
    cdef int _allocate(self, bint is_roomy) except -1
    @cython.locals(most=cython.longlong)
    cpdef int advance(self, long long steps) except -1
    cdef int classify_rest(self) except -1
    cpdef int share_walls(self, FilteredMesh other) except -1
    cpdef int catch_up(self) except -1
    @cython.locals(index=int)
    cdef int refresh(self, IndexSet triangles, IndexSet vertices, long long[::1] box) except -1
    @cython.locals(index=int)
    cdef int _mend(self, IndexSet triangles, IndexSet vertices) except -1
    cdef inline double weight(self, int triangle) noexcept
    cpdef bint is_open(self, int triangle) noexcept
    cpdef int island(self, int triangle) except -1
    cpdef int[::1] islands(self)
    cpdef tuple beside(self, int vertex)
    @cython.locals(edge=int, nudge=double)
    cdef tuple inside(self, int corner)
    @cython.locals(first=int, edge=int, wedges=int)
    cdef int pinch_at(self, int triangle, long long x, long long y) noexcept
    @cython.locals(vertex=int)
    cpdef int make_points(self, int first, int last) except -1
    @cython.locals(edge=int, on_edge=int)
    cpdef int find_touching(self, int triangle, long long x, long long y) except -1
    @cython.locals(count=int)
    cdef int _find_around(self, int first) except -1
    cdef inline int _add_touching(self, int count, int triangle) except -1
    @cython.locals(edge=int)
    cdef void _classify_triangle(self, int triangle) noexcept
    cdef void _classify_vertex(self, int vertex) noexcept
    @cython.locals(mixed=bint, juts=bint)
    cdef bint _classify_wedge(self, int vertex, int first) noexcept
    cdef void _store_wall(self, int state, int far_end) noexcept
