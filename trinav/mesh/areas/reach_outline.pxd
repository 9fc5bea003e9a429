cimport cython
from libc cimport math

from ..._core.stack cimport IndexSet
from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport Triangulation, following, preceding
from .front_tracer cimport FrontTracer
from .outline_points cimport OutlinePoints
from .reach_flood cimport ReachFlood
from .windows cimport Edge, Windows

cdef double SAG, ROUGH_SAG

@cython.final
cdef class ReachOutline:
    cdef ReachFlood flood
    cdef Windows windows
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef OutlinePoints _points
    cdef FrontTracer _tracer
    cdef IndexSet _reached
    cdef int[::1] _corner_points
    cdef double _sag

    @cython.locals(index=int, corner=int)
    cpdef object trace(self)
    cdef int _mark_wedge(self, int corner) except -1
    cdef int _add_corner(self, int corner) except -1
    @cython.locals(half=int, index=int, is_in=bint, onward=int, point=int)
    cdef int _trace_triangle(self, int triangle) except -1
    cdef int _cross(self, Edge edge, int half) except -1
    @cython.locals(half=int)
    cdef bint _is_filled(self, int triangle) except -1
