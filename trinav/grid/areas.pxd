cimport cython

from ..scene.query_filter cimport QueryFilter
from .search.astar_jps cimport GridAStar
from .cells.blocked cimport Blocked
from .context cimport GridContext
from .search.costs cimport MoveCosts
from .cells.endpoints cimport End
from .search.field cimport Field

cdef long long _SLICE

@cython.locals(cell=int, direction=int)
cpdef list neighbours_of(MoveCosts move_costs, int x, int y)

@cython.locals(astar=GridAStar, cell=int, costs=dict, reached=list)
cpdef dict costs_within(GridContext context, QueryFilter query_filter, tuple start, double most, Blocked blocked)

@cython.locals(field=Field)
cpdef object costs_to_goals(MoveCosts move_costs, bint links, list goals, Blocked blocked)

@cython.locals(end=End, cell=int)
cdef int _cell_for(MoveCosts move_costs, tuple point, Blocked blocked) except -2
