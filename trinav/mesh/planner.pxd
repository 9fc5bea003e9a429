cimport cython

from ..path cimport Path
from .context cimport SearchContext
from .dispatch cimport Dispatcher, borrow_dispatcher
from .query.point_location cimport Location
from .terrain.link_table cimport LinkTable

cdef int EXACT, PROVISIONAL

@cython.final
cdef class Planner:
    cdef SearchContext context
    cdef tuple links
    cdef int method
    cdef bint shared
    cdef list explored_points
    cdef long long asked, expanded, _mesh_version
    cdef Path route
    cdef Dispatcher _dispatcher

    cdef bint carry_on(self, tuple links) except -1
    cpdef object path(self, tuple start, tuple goal, bint partial)
    cdef list joins(self, list starts, tuple goal)
    cdef bint _snap(self, Location location, tuple point) except -1
    cdef LinkTable _link_table(self)
    cdef set _reachable(self, Location start)
    cdef bint _joins(self, Location start, Location goal) except -1
