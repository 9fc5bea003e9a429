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
from .search.way_out cimport WayOut

@cython.final
cdef class SearchContext:
    cdef readonly FilteredMesh filtered
    cdef public Index index
    cdef public VisibilityGraph graph
    cdef readonly TriangularExpansion expansion
    cdef Ray ray
    cdef readonly SurfaceMover mover
    cdef readonly NearestPoint nearest_point
    cdef readonly WayOut way_out
    cdef readonly Location location
    cdef readonly object tracer
    cdef object blocking
    cdef list idle
    cdef public object link_cache
    cdef VertexDistances _measures

    cpdef VertexDistances measures(self)
