cimport cython

from .triangle_astar cimport TriangleAStar
from ..data.filtered_mesh cimport FilteredMesh
from ..query.nearest_triangles cimport NearestTriangles
from ..query.polyline cimport Polyline
from ..query.point_location cimport Location
from ..query.nearest_point cimport NearestPoint

cdef double FAR

@cython.final
cdef class _SideSearch:
    cdef FilteredMesh filtered
    cdef NearestTriangles nearby, _bare_nearby
    cdef Location _bare_start, _bare_goal
    cdef TriangleAStar _triangle_astar
    cdef Polyline _polyline

    cdef bint start_at(self, tuple point) except -1
    cdef bint find(self, Location location) except -1
    @cython.locals(found=bint, behind_walls=dict)
    cdef bint _grow_disc(self, Location location) except -1

@cython.final
cdef class WayOut:
    cdef NearestPoint _nearest_point
    cdef object _uncovered
    cdef _SideSearch _on_floor, _under_obstacle

    cpdef bint snap_anywhere(self, Location location, tuple point) except -1
