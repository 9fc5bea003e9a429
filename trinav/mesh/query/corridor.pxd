cimport cython

from ..data.filtered_mesh cimport FilteredMesh
from .raycast cimport Ray
from .nearest_triangles cimport NearestTriangles
from .polyline cimport Polyline
from .point_location cimport Location
from ..data.triangulation cimport following

@cython.final
cdef class CorridorTracer:
    cdef object _get_mesh, _lock, _filtered

    @cython.locals(filtered=FilteredMesh, polyline=Polyline, ray=Ray, location=Location)
    cdef int _trace_corridor(self, list points, object corridor) except -1
