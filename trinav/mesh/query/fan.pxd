cimport cython

from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport Triangulation, following

ctypedef long long big

@cython.final
cdef class Fan:
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef int[::1] edges
    cdef int count
    cdef big x, y, _zero_x, _zero_y

    cdef void begin(self, big x, big y) noexcept
    cdef int add(self, int edge) except -1
    @cython.locals(edge=int)
    cdef int add_triangle(self, int triangle) except -1
    cdef big ray_x(self, int edge) noexcept
    cdef big ray_y(self, int edge) noexcept
    @cython.locals(index=int, is_joined=bint)
    cdef void sort(self) noexcept
    @cython.locals(index=int, slot=int)
    cdef void sort_from(self, big x, big y) noexcept
    cdef bint is_before(self, big x, big y, big other_x, big other_y) noexcept
    @cython.locals(across=big)
    cdef inline bint _is_in_first_half(self, big x, big y) noexcept
