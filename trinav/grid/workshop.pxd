cimport cython

from ..query_filter cimport QueryFilter
from .frontier cimport Frontier
from .rules cimport Rules

cdef int _MOST_SPARES

@cython.final
cdef class Flood:
    cdef long long spent
    cdef Frontier frontier

@cython.final
cdef class Workshop:
    cdef readonly object scene, lock, frame, costs
    cdef readonly double radius
    cdef readonly bint diagonal
    cdef QueryFilter usual_filter
    cdef dict grounds, priced, floods
    cdef readonly list spares
    cdef readonly Rules usual
    cdef object __weakref__

    cdef Rules rules(self, QueryFilter query_filter)
    cdef Flood flood(self, Rules rules, int goal, bint links)
    cdef Frontier lend(self)
    cdef int take_back(self, Frontier frontier) except -1
    @cython.locals(flood=Flood)
    cdef int _drop_floods(self) except -1
