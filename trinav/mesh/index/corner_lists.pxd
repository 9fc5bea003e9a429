cimport cython

from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport Triangulation
from ..query.point_location cimport Location
from ..search.triangular_expansion cimport TriangularExpansion

cdef int MOST_LISTED

@cython.final
cdef class CornerLists:
    cdef Triangulation mesh
    cdef int[::1] tour, firsts
    cdef readonly long long[::1] entries
    cdef unsigned char[::1] sees_into
    cdef int stretch
    cdef long long _fetched
    cdef FilteredMesh filtered

    @cython.locals(expansion=TriangularExpansion)
    cpdef TriangularExpansion new_expansion(self)
    cdef void fetch(self, int one, int other) noexcept
    @cython.locals(count=Py_ssize_t, index=Py_ssize_t, is_left_of_right=bint, is_right_of_left=bint)
    cpdef void look(self, TriangularExpansion expansion, Location location, int other_triangle) except *
    cdef inline bint _needs_sweep(self, Location location, int other_triangle) noexcept
