cimport cython

from ..data.filtered_mesh cimport FilteredMesh
from ..query.point_location cimport Location
from ..query.polyline cimport Polyline
from .link_table cimport LinkTable
from .steiner_sweep cimport length_of

cdef double FAR
cdef int BLOCKED, MOST_TRIANGLES

@cython.final
cdef class Shortcuts:
    cdef FilteredMesh filtered
    cdef double savings
    cdef int count, _box_count
    cdef double[::1] patches, _boxes
    cdef long long _version

    @cython.locals(filtered=FilteredMesh, cheap=list)
    cdef int catch_up(self, bint is_rough) except -1
    @cython.locals(meets=bint, box=int, at=int, axis=int)
    cdef bint is_clear(self, Polyline polyline) noexcept
    cdef double length_through(self, int patch, Location start, Location goal) noexcept
    @cython.locals(arc=int)
    cdef double cost_by_links(self, LinkTable links, Location start, Location goal) noexcept
    @cython.locals(edge=int, axis=int)
    cdef void _add_box(self, int triangle) noexcept
    @cython.locals(first=int, middle=int, entry=int, edge=int, way=double, reach=double)
    cdef int _find_patches(self, list cheap) except -1
    cdef double _apart(self, int edge, int one, int other) noexcept
