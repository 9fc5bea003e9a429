cimport cython

from ..path cimport Path
from ..points cimport as_number
from .ends cimport End
from .frontier cimport Frontier
from .route cimport Route
from .rules cimport Rules
from .workshop cimport Flood, Workshop

@cython.final
@cython.freelist(4)
cdef class GridSearch:
    cdef readonly bint done
    cdef readonly Path path
    cdef readonly long long expanded, restarts
    cdef Workshop workshop
    cdef tuple start, goal, weights
    cdef object estimate, heuristic
    cdef bint partial, jumping, smooth, links, shared, complete
    cdef list record
    cdef long long version
    cdef Rules rules
    cdef End first, last
    cdef Frontier frontier
    cdef Flood flood
    cdef Route route

    @cython.locals(used="long long")
    cdef Py_ssize_t run(self, long long steps) except -1
    cdef int _drop_work(self) except -1
    @cython.locals(rules=Rules, linked=bint, used="long long", first=End, last=End, frontier=Frontier)
    cdef Py_ssize_t _begin(self) except -1
    @cython.locals(first=End, last=End, reach=set)
    cdef bint _place_ends(self, bint linked) except -1
    cdef End _nearest(self, tuple point, set among)
    cdef bint _floods(self, Flood flood, bint linked) except -1
    @cython.locals(forward=bint, frontier=Frontier, near=End, far=End, used="long long", route=Route)
    cdef Py_ssize_t _search(self, long long steps) except -1

@cython.locals(search=GridSearch)
cpdef GridSearch new_search(Workshop workshop, tuple start, tuple goal)
