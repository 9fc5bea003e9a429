cimport cython

from ..path cimport Path
from ..points cimport as_number, as_point, as_points
from .leg cimport Leg
from .router cimport Router
from .walker cimport Walker

cdef dict METHODS
cdef int EXACT

cdef class NavMesh:
    cdef readonly object level
    cdef readonly double radius
    cdef readonly object _scene, _surface, _upkeep
    cdef object _acquire, _release, _snapshot
    cdef readonly Router _router, _exact_router
    cdef tuple _links
    cdef object __weakref__

    cdef Router _router_for(self, object terrain, int method)
    cdef Path _find(self, Router router, tuple start, tuple goal, bint partial, int method, bint links, int common)
    @cython.locals(common=int, count=Py_ssize_t, paths=list)
    cdef list _find_all(self, list starts, list goals, bint partial, object method, object terrain, bint links)

cdef int _method_number(object method) except -1

@cython.locals(leg=Leg)
cdef Leg _blocking_leg(Router router)
