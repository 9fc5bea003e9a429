cimport cython
from libc cimport math

from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport Triangulation
from ..query.nearest_triangles cimport NearestTriangles
from ..query.point_location cimport Location
from ..query.raycast cimport Ray
from .triangular_expansion cimport TriangularExpansion

cdef double FAR, INSET

@cython.final
cdef class ExitSearch:
    cdef readonly FilteredMesh filtered
    cdef readonly NearestTriangles nearby
    cdef readonly Location start
    cdef TriangularExpansion _expansion
    cdef Ray _ray
    cdef readonly double looked
    cdef double _best
    cdef int _corner, _exit
    cdef dict _parents

    cpdef bint start_at(self, tuple point) except -1
    @cython.locals(triangle=int, edge=int, limit=double, reach=double, is_last=bint, walls=list)
    cpdef list find(self, Location end, NearestTriangles around)
    @cython.locals(triangle=int, reach=double)
    cdef double _flood(self, double limit) except -1.0
    @cython.locals(edge=int, x=cython.longlong, y=cython.longlong)
    cdef bint _has_reached(self, Triangulation other, list walls) except -1
    @cython.locals(
        mesh=Triangulation, expansion=TriangularExpansion, waiting=list, length=double, state=int, parent=int,
        corner=int, index=int, x=cython.longlong, y=cython.longlong,
    )
    cdef bint _search(self, Triangulation other, list walls, double limit) except -1
    @cython.locals(edge=int, triangle=int, hidden=double, total=double, end_x=cython.longlong, end_y=cython.longlong)
    cdef bint _try_exits(
        self, Triangulation other, list walls, int corner, long long x, long long y, double length
    ) except -1
    @cython.locals(points=list, corner=int)
    cdef list _walk(self, Location end, NearestTriangles around)

@cython.locals(share=double, foot_x=double, foot_y=double, run=double, rise=double, side=int)
cdef tuple _beside(Triangulation mesh, int edge, long long x, long long y)
