cimport cython

from ..path cimport Path
from .search.triangle_astar cimport TriangleAStar
from .data.filtered_mesh cimport FilteredMesh
from .index.hub_labels cimport HubLabels
from .index.landmarks cimport LandmarkHeuristic
from .terrain.refraction cimport Refraction
from .terrain.steiner_sweep cimport length_of
from .query.nearest_triangles cimport NearestTriangles
from .query.polyline cimport Polyline
from .context cimport SearchContext
from .search.shared_goal cimport SharedGoal
from .query.point_location cimport Location
from .search.corner_astar cimport CornerAStar
from .data.triangulation cimport Triangulation
from .terrain.shortcuts cimport Shortcuts
from .steiner_search cimport SteinerSearch

cdef double FAR, NEAR_ENOUGH, PROVISIONAL_PULL, LINK_GAIN
cdef int EXACT, CENTROID, PROVISIONAL, DONE, FEW_ENDS, CORNER_SEARCH, PLAIN_SEARCH, STEINER_SEARCH, TRIANGLE_SEARCH, REFRACTION

@cython.locals(dispatcher=Dispatcher)
cpdef Dispatcher borrow_dispatcher(SearchContext context, tuple goal)

@cython.final
cdef class Dispatcher:
    cdef readonly SearchContext context
    cdef FilteredMesh filtered
    cdef readonly Location start, goal
    cdef tuple shared_goal
    cdef readonly bint done, found
    cdef readonly int expanded
    cdef public list explored_points
    cdef public long long asked
    cdef int _stage, _way
    cdef NearestTriangles _nearby
    cdef Polyline _polyline
    cdef CornerAStar _astar
    cdef LandmarkHeuristic _bounds
    cdef TriangleAStar _triangle_astar
    cdef Refraction _refraction
    cdef Dispatcher _plain
    cdef SteinerSearch _steiner
    cdef Path _path
    cdef bint _shared, _is_provisional, _floods, _resumes
    cdef SharedGoal sharing
    cdef double _limit, _tried_limit, _straight, _line_cost

    cpdef int release(self, tuple shared_goal) except -1
    cdef Path run(self, tuple start, tuple goal, int method, int common, bint by_links)
    @cython.locals(is_clear=bint)
    cpdef int begin(self, int method, bint shared, double limit, int way) except -1
    cpdef int advance(self, int steps) except -1
    @cython.locals(line_cost=double)
    cpdef bint carry_on(self, bint has_same_mesh) except -1
    cpdef Path path(self, bint complete, bint backward)
    cpdef int begin_approach(self, Location location, tuple point) except -1
    cpdef int approach(self, Location location, set islands, int steps) except -2
    @cython.locals(cost=double, length=double)
    cdef Path _to_path(self, bint is_priced)
    cdef bint _has_guide(self, int way) except -1
    @cython.locals(arc=int, most=double, walks=double)
    cdef bint _needs_links(self) except -1
    cdef int _note_labels(self, HubLabels labels) except -1
    @cython.locals(has_many_links=bint)
    cdef int _begin_weighted(self) except -1
    cdef int _begin_plain_search(self) except -1
    cdef int _begin_between(self, tuple start, tuple goal, bint shared) except -1
    @cython.locals(used=int, is_clear=bint)
    cdef int _advance_plain_search(self, Dispatcher plain, int steps) except -1
    @cython.locals(mesh=Triangulation, shortcuts=Shortcuts, tries=int, patch=int, enough=double)
    cdef bint _is_cheapest(self, Path path, Dispatcher plain) except -1
    cdef double _length(self, tuple start, tuple goal) except -1.0
    cdef int _begin_live_search(self) except -1
    @cython.locals(is_lost=bint)
    cdef int _advance_steiner_search(self, SteinerSearch steiner, int steps) except -1
    cdef int _begin_first_try(self) except -1
    @cython.locals(goes_on=bint)
    cdef int _begin_corner_search(self, double limit) except -1
    cdef int _advance_corner_search(self, CornerAStar astar, int steps) except -1
    @cython.locals(pull=double)
    cdef int _begin_triangle_search(self, bint by_centres) except -1
    cdef int _advance_triangle_search(self, TriangleAStar triangle_astar, int steps) except -1
    cdef int _close_polyline(self) except -1
    cdef int _bend(self, Refraction refraction, int steps) except -1
    cdef inline int _finish_polyline(self) except -1
    cdef int _finish(self, Path path) except -1
