cimport cython
from libc cimport math

from ...scene.unmeshed_floor cimport UnmeshedFloor
from ..data.filtered_mesh cimport FilteredMesh
from .raycast cimport Ray
from .nearest_triangles cimport NearestTriangles
from .point_location cimport Location
from ..data.triangulation cimport Triangulation, following

cdef double BLOCKED, EPSILON
cdef int SOLID

@cython.final
cdef class SurfaceMover:
    cdef readonly FilteredMesh filtered
    cdef readonly UnmeshedFloor guard
    cdef Triangulation mesh
    cdef readonly double x, y
    cdef readonly double[::1] walls
    cdef Ray _ray
    cdef NearestTriangles _nearby
    cdef Location _start
    cdef object _choice
    cdef SurfaceMover _usual
    cdef list _doors
    cdef long long _version
    cdef object __weakref__

    @cython.locals(other=SurfaceMover)
    cpdef SurfaceMover guarded_by(self, UnmeshedFloor guard)
    cpdef int locate(self, int hint, double x, double y) except -2
    cpdef bint is_on_forbidden(self, double x, double y) except -1
    cpdef double cost(self, int hint, double ax, double ay, double bx, double by) except -1.0
    cpdef object cast(self, double ax, double ay, double bx, double by)
    @cython.locals(triangle=int)
    cpdef int slide(self, int hint, double ax, double ay, double bx, double by) except -2
    @cython.locals(last_vertex=int, stop=double)
    cdef inline int _slide(self, int hint, double ax, double ay, double bx, double by) except -2
    cdef int arrive(self, double ax, double ay, double bx, double by) except -1
    @cython.locals(other=SurfaceMover, box=tuple)
    cdef int _borrow(self, object choice, double ax, double ay, double bx, double by, double reach) except -1
    cdef inline int _choose(self, double ax, double ay, double bx, double by, double reach) except -1
    cdef inline bint _settle(self, double x, double y, int hint) except -1
    cdef inline int _stop_in(self, int triangle) except -2
    @cython.locals(edge=int, slot=int, count=int)
    cpdef int walls_near(self, int hint, double x, double y, double distance) except -1
    @cython.locals(end_x=cython.longlong, end_y=cython.longlong, excess=double)
    cdef int _shoot(self, double x, double y) except -2
    cdef inline double _units_x(self, double x) noexcept
    cdef inline double _units_y(self, double y) noexcept

@cython.locals(left=double, top=double, right=double, bottom=double, side=double)
cpdef bint passes_near(tuple box, double ax, double ay, double bx, double by, double reach) except -1
cdef tuple _unit(double x, double y)
