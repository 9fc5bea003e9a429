cimport cython

from ..path cimport Path
from ..scene.scene cimport Scene
from .._core.arguments cimport as_choice, as_number, as_point, as_points
from .._core.lock cimport Lock
from ..scene.query_filter cimport QueryFilter, as_filter
from .dispatch cimport Dispatcher
from .context cimport SearchContext
from .context_cache cimport ContextCache
from .planner cimport Planner

cdef tuple METHODS
cdef int EXACT

cdef class NavMesh:
    cdef object _level
    cdef Lock _lock
    cdef readonly object _body
    cdef Scene _scene
    cdef readonly ContextCache _contexts
    cdef object _reach
    cdef object __weakref__

    cdef Scene _built(self)
    cdef QueryFilter _filter(self, object terrain, bint links, object opens)
    cdef inline bint _lacks(self, QueryFilter query_filter) except -1
    cdef SearchContext _usual(self)
    cpdef list _way_out(self, tuple point, QueryFilter query_filter)
    cdef SearchContext _context_at(self, tuple point, QueryFilter query_filter)
    cpdef object _reach_in(self, SearchContext context)
    cdef Planner _planner(self, QueryFilter query_filter, int method, bint shared)
    cdef Path _find(self, QueryFilter query_filter, tuple start, tuple goal, bint partial, int method, int common)
    @cython.locals(common=int, count=Py_ssize_t, paths=list, context=SearchContext)
    cdef list _find_all(self, QueryFilter query_filter, list starts, list goals, bint partial, int method)

@cython.locals(dispatcher=Dispatcher)
cdef Dispatcher _blocking_dispatcher(SearchContext context)
