cimport cython

from ..path cimport Path
from .field cimport Field, Label
from .graph cimport Graph
from .parts cimport Ledge
from .survey cimport Survey
from .trail cimport Trail

cdef double NEVER

@cython.final
cdef class Planner:
    cdef readonly Graph graph
    cdef readonly Survey survey
    cdef public Field idle

    @cython.locals(query=Query)
    cpdef Path find(self, tuple start, tuple goal, object wishes)

@cython.final
cdef class Query:
    cdef Planner _planner
    cdef Graph _graph
    cdef Field _field
    cdef tuple _start, _end
    cdef object _wishes
    cdef Ledge _source, _target
    cdef Label _label
    cdef double _x
    cdef bint _is_complete
    cdef readonly bint is_done

    @cython.locals(graph=Graph)
    cdef _begin(self, Planner planner)
    @cython.locals(near=Ledge)
    cpdef Py_ssize_t advance(self, double steps) except -1
    @cython.locals(last=Label)
    cpdef Path path(self)
    @cython.locals(ledge=Ledge, left=double, right=double)
    cdef _aim(self, list goals)
