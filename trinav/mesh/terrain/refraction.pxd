cimport cython
from libc cimport math

from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport Triangulation, following, preceding
from ..query.point_location cimport Location
from ..query.polyline cimport Polyline
from ..query.raycast cimport Ray
from .snell cimport SnellSolver
from .borders cimport Borders

ctypedef long long big

cdef double FAR, EPSILON, LEAST_GAIN
cdef int CORNER, X, Y, RUN, RISE, LOW, HIGH, WEIGHT, SHIFT, FIELDS, MOST_ROUNDS

@cython.final
cdef class Chain:
    cdef int count
    cdef int[::1] points
    cdef double[::1] costs

    cdef inline int add(self, big x, big y, int triangle, bint is_mixed, double cost) except -1
    @cython.locals(is_mixed=bint)
    cdef inline int take(self, Chain other, int index) except -1
    cdef inline double length(self, int index) noexcept
    cdef double total(self) noexcept

@cython.final
cdef class Refraction:
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef bint done
    cdef double cost
    cdef Polyline _polyline
    cdef Ray _ray
    cdef Borders _borders
    cdef SnellSolver _solver
    cdef Chain _chain, _spare, _crossings
    cdef int[::1] _tracks
    cdef int _rounds, _work

    @cython.locals(polyline=Polyline, chain=Chain, ray=Ray, index=int, triangle=int)
    cdef int begin(self, Location start) except -1
    cdef int advance(self, int steps) except -1
    cdef int _set_off(self, Location start, big x, big y) except -2
    cdef inline int _trace(self, Chain chain, int index, big x, big y) except -2
    @cython.locals(old=Chain, new=Chain, ray=Ray, index=int, triangle=int)
    cdef int _drop_points(self) except -1
    cdef bint _may_go(self, Chain chain, int index) noexcept
    cdef bint _is_same_side(self, Chain chain, int index, int triangle) noexcept
    @cython.locals(old=Chain, new=Chain, index=int, is_added=bint)
    cdef int _add_points(self, bint may_ride) except -1
    @cython.locals(end=int, at=int, far=int, edge=int)
    cdef bint _ride(self, Chain old, int index, Chain new) except -1
    @cython.locals(join_x=big, join_y=big)
    cdef bint _join(self, Chain old, int index, int at, int far, int edge, Chain new) except -1
    @cython.locals(ray=Ray, crossings=Chain, mesh=Triangulation, x=big, y=big, crossing=int)
    cdef bint _split(self, Chain old, int index, Chain new) except -1
    @cython.locals(chain=Chain, solver=SnellSolver, index=int, first=int)
    cdef int _slide(self) except -1
    @cython.locals(chain=Chain, moved=Chain, solver=SnellSolver, index=int, surprise=int, x=big, y=big, has_moved=bint)
    cdef int _settle(self, int first, int last) except -1
    @cython.locals(best=int)
    cdef int _find_track(self, int index) noexcept
    @cython.locals(chain=Chain, solver=SnellSolver, beside=double)
    cdef double _gain_along(self, int index, int edge) noexcept
    cdef void _lay_track(self, int index, int edge, double share) noexcept
    @cython.locals(polyline=Polyline, chain=Chain, at=int)
    cdef int _write(self) except -1
