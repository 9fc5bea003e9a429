cimport cython
from libc cimport math

cpdef int following(int edge) noexcept
cpdef int preceding(int edge) noexcept

@cython.locals(region=cython.int[::1], waiting=cython.int[::1], count=int, seed=int, size=int, edge=int, regions=int)
cpdef int[::1] label_regions(int[::1] twin, unsigned char[::1] is_wall)

@cython.final
cdef class Triangulation:
    cdef readonly object lattice
    cdef double left, top, unit, scale
    cdef long long width, height
    cdef bint strictly_inside
    cdef readonly list dead_triangles, dead_vertices, points
    cdef readonly long long[::1] xy
    cdef readonly double[::1] pixels
    cdef readonly int[::1] origin, twin, kind, paint, leaving
    cdef readonly unsigned char[::1] slack
    cdef int latest
    cdef object _sharers, __weakref__
    cdef list _stores
    cdef int[::1] _seeds
    cdef long long _seed_left, _seed_top, _shift, _columns, _rows

    @cython.locals(other=Triangulation)
    cpdef Triangulation copy(self)
    @cython.locals(other=Triangulation)
    cpdef Triangulation copy_to_flip(self)
    cpdef tuple point(self, int vertex)
    cpdef int own_arrays(self) except -1
    cdef int new_triangle(self) except -1
    @cython.locals(vertex=int)
    cdef int new_vertex(self, double x, double y) except -1
    cdef void join(self, int edge, int other) noexcept
    cdef void flip(self, int edge) noexcept
    cdef long long turn(self, int a, int b, int c) noexcept
    cdef int seed(self, long long x, long long y) noexcept
    cdef int locate_from(self, int triangle, long long x, long long y) noexcept
    @cython.locals(seed=int)
    cpdef int locate(self, long long x, long long y) noexcept
    cdef long long lattice_x(self, double x) noexcept
    cdef long long lattice_y(self, double y) noexcept
    cdef long long side(self, int edge, long long x, long long y) noexcept
    cdef bint holds(self, int triangle, long long x, long long y) noexcept
    cdef double share_along(self, int edge, double x, double y) noexcept
    @cython.locals(share=double)
    cdef double distance(self, int edge, double x, double y) noexcept
    cdef double pixel_along(self, int edge, double share, int axis) noexcept
    @cython.locals(triangle=int, edge=int)
    cpdef set triangles_in(self, long long left, long long top, long long right, long long bottom)
    cpdef set triangles_at(self, tuple box)
    @cython.locals(row=cython.longlong, column=cython.longlong, count=cython.longlong, x=cython.longlong, y=cython.longlong, seed=int)
    cpdef void update_seeds(self, long long left, long long top, long long right, long long bottom, int triangle) noexcept
    @cython.locals(random_bits=int, lowest=int, highest=int, a=Py_ssize_t, b=Py_ssize_t, c=Py_ssize_t)
    cdef inline int _walk(self, int triangle, long long x, long long y) noexcept
    cdef bint meets_box(self, int edge, long long left, long long top, long long right, long long bottom) noexcept
    cdef inline long long _column(self, long long x) noexcept
    cdef inline long long _row(self, long long y) noexcept
    cdef list _in_frame(self, tuple box)
    cdef int _add_slots(self, int first, long long old, list dead) except -1
    cdef int _set_arrays(self, list arrays) except -1
    @cython.locals(other=Triangulation)
    cdef Triangulation _without_arrays(self)
