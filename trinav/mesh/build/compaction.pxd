cimport cython

from ..data.triangulation cimport Triangulation

cdef int PLAIN, _COLUMNS, _RANGE

@cython.final
cdef class _Sorter:
    cdef readonly Triangulation other
    cdef Triangulation _mesh
    cdef long long _left, _top, _right, _bottom, _strips
    cdef int[::1] _vertex_of, _triangle_of, _next_vertex, _next_triangle

    @cython.locals(mesh=Triangulation, triangle=int, edge=int, key=int, is_open=bint)
    cpdef count_triangles(self, int first, int last)
    @cython.locals(vertex=int, key=int)
    cpdef count_vertices(self, int first, int last)
    @cython.locals(mesh=Triangulation, other=Triangulation, vertex=int, key=int, number=int, axis=int)
    cpdef move_vertices(self, int first, int last)
    @cython.locals(mesh=Triangulation, triangle=int, key=int, number=int)
    cpdef number_triangles(self, int first, int last)
    @cython.locals(mesh=Triangulation, other=Triangulation, edge=int, number=int, twin=int, vertex=int)
    cpdef move_triangles(self, int first, int last)
    @cython.locals(x=cython.longlong, y=cython.longlong, strip=cython.longlong)
    cdef inline int _key(self, int vertex, bint is_on_floor) noexcept

@cython.locals(total=int, key=Py_ssize_t)
cdef int _add_up(int[::1] counts) noexcept
