cimport cython

from .search.visibility_graph cimport VisibilityGraph
from .data.filtered_mesh cimport FilteredMesh
from .index.index cimport Index
from .index.landmarks cimport VertexDistances
from .query.raycast cimport Ray
from .search.triangular_expansion cimport TriangularExpansion
from .query.point_location cimport Location
from .query.nearest_point cimport NearestPoint
from .query.move_along_surface cimport SurfaceMover
from .terrain.cost_landmarks cimport CostLandmarks
from .terrain.link_table cimport LinkTable
from .terrain.shortcuts cimport Shortcuts
from .terrain.steiner_graph cimport SteinerGraph

@cython.final
cdef class SearchContext:
    cdef readonly FilteredMesh filtered
    cdef public Index index
    cdef public VisibilityGraph graph
    cdef readonly TriangularExpansion expansion
    cdef Ray ray
    cdef readonly SurfaceMover mover
    cdef readonly NearestPoint nearest_point
    cdef public object way_out
    cdef public object queries
    cdef readonly Location location
    cdef public object tracer
    cdef object blocking
    cdef list idle
    cdef readonly LinkTable links
    cdef readonly SteinerGraph steiner_graph
    cdef readonly CostLandmarks cost_landmarks
    cdef Shortcuts shortcuts
    cdef readonly long long searched_steps
    cdef public long long unpaid_steps
    cdef long long _searched_at
    cdef VertexDistances _measures

    cpdef int catch_up(self) except -1
    cpdef Py_ssize_t improve(self, long long steps) except -1
    @cython.locals(context=SearchContext, filtered=FilteredMesh)
    cdef SearchContext plain(self)
    cpdef VertexDistances measures(self)
