cimport cython

from ..._core.stack cimport IndexSet
from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport Triangulation, following, preceding
from ..query.nearest_point cimport NearestPoint
from ..query.point_location cimport Location
from .beams cimport Beams
from .windows cimport Edge, Windows

cdef double FARTHEST

@cython.final
cdef class Source:
    cdef double x, y, cost
    cdef list triangles

@cython.locals(index=int)
cdef Source _source_at(Location location)

@cython.final
cdef class ReachFlood:
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef Windows windows
    cdef Beams beams
    cdef IndexSet triangles
    cdef Location start, _end
    cdef NearestPoint _nearest_point
    cdef dict _sources, _arcs
    cdef list _waiting
    cdef bint _has_left

    @cython.locals(pops=int, source=Source)
    cdef int run(self, double limit, tuple links, bint is_weighted) except -1
    @cython.locals(index=int, corner=int)
    cdef bint is_all_in_view(self) except -1
    @cython.locals(half=int, source=Source)
    cdef int light(self, int triangle) except -1
    cdef void _add_link(self, object link) except *
    cdef int _lower(self, Source source, double cost) except -1
    @cython.locals(triangle=int, half=int)
    cdef int _spread_source(self, Source source) except -1
    @cython.locals(goes_left=bint, goes_right=bint)
    cdef int _spread_edge(self, Edge edge) except -1
    @cython.locals(number=int)
    cdef int _spread_through(self, int half, int at_end, int at_start, bint is_left) except -1
    cdef inline int _offer(self, int half, int number, double first, double last, bint is_backward) except -1
    @cython.locals(entrance=Source, price=double, way_out=Source)
    cdef int _take_arcs(self, int triangle) except -1
