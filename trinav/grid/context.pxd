cimport cython

from ..scene.query_filter cimport QueryFilter
from .astar_jps cimport GridAStar
from .costs cimport MoveCosts

cdef int _MOST_SPARES

@cython.final
cdef class Flood:
    cdef long long spent
    cdef GridAStar astar

@cython.final
cdef class GridContext:
    cdef readonly object scene, lock, layout, costs
    cdef readonly double radius
    cdef readonly bint diagonal
    cdef QueryFilter usual_filter
    cdef dict filtered_grids, priced, floods
    cdef readonly list spares
    cdef readonly MoveCosts usual
    cdef object __weakref__

    cdef MoveCosts move_costs(self, QueryFilter query_filter)
    cdef Flood flood(self, MoveCosts move_costs, int goal, bint links)
    cdef GridAStar lend(self)
    cdef int take_back(self, GridAStar astar) except -1
    @cython.locals(flood=Flood)
    cdef int _drop_floods(self) except -1
