cimport cython

from .._core.lock cimport Lock
from ..geometry.polygon cimport Polygon
from ..scene.query_filter cimport QueryFilter, as_filter
from ..scene.scene cimport Patch, Scene
from .search.astar_jps cimport GridAStar
from .cells.cell_layout cimport CellLayout
from .search.costs cimport MoveCosts
from .field_of_view cimport Sight
from .cells.filtered_grid cimport FilteredGrid, passage_of
from .search.landmarks cimport Landmarks
from .search.route cimport Trail
from .cells.raster cimport Raster

cdef int _MOST_SPARES, _MOST_LANDMARK_CELLS, _MENDING, _LONG_SEARCH, _FEW_CELLS

@cython.final
cdef class Flood:
    cdef long long spent
    cdef GridAStar astar

@cython.final
cdef class GridContext:
    cdef readonly Lock lock
    cdef readonly object costs, outline
    cdef object rules
    cdef readonly Scene scene
    cdef set forbidden_names
    cdef CellLayout layout, tiles
    cdef Polygon floor
    cdef Sight seeing
    cdef Trail trail
    cdef readonly bint diagonal, entry_costs
    cdef bint is_broken, is_cluttered, has_floors
    cdef long long work, version, calm_steps
    cdef FilteredGrid unbuilt
    cdef object building
    cdef QueryFilter usual_filter, all_keys
    cdef dict filtered_grids, priced, floods, landmarks
    cdef readonly list spares
    cdef readonly MoveCosts usual
    cdef MoveCosts closed
    cdef object __weakref__

    cpdef bint lacks(self, QueryFilter query_filter) except -1
    cpdef Py_ssize_t prepare(self, long long steps, QueryFilter query_filter=*) except -1
    cdef MoveCosts closed_costs(self)
    cdef bint _has(self, tuple passage) except -1
    @cython.locals(used="long long")
    cdef Py_ssize_t _build(self, tuple passage, long long steps) except -1
    cdef int _adopt(self, FilteredGrid filtered) except -1
    cdef Polygon _floor(self)
    cdef int _lay_out(self, object tiling, double cell_size) except -1
    cdef int _start_over(self) except -1
    cpdef CellLayout current_layout(self)
    @cython.locals(move_costs=MoveCosts)
    cdef MoveCosts move_costs(self, QueryFilter query_filter)
    cdef Sight sight(self)
    @cython.locals(landmarks=Landmarks)
    cdef Landmarks ready_landmarks(self, MoveCosts move_costs)
    @cython.locals(landmarks=Landmarks)
    cdef bint has_landmarks(self, MoveCosts move_costs) except -1
    @cython.locals(landmarks=Landmarks)
    cdef Py_ssize_t pay_for_landmarks(self, MoveCosts move_costs, long long steps) except -1
    cdef long long take_work(self) noexcept
    cdef Flood flood(self, MoveCosts move_costs, int goal, bint links)
    cdef GridAStar lend(self)
    cdef int take_back(self, GridAStar astar) except -1
    @cython.locals(filtered=FilteredGrid, move_costs=MoveCosts, has_keys=bint)
    cdef MoveCosts _priced(self, QueryFilter query_filter)
    cdef MoveCosts _costs_on(self, FilteredGrid filtered, tuple terrain, QueryFilter keys)
    cdef int _landmark_count(self, MoveCosts move_costs) except -1
    @cython.locals(patch=Patch, needs_cells=bint)
    cdef bint _look_at_edits(self) except -1
    cdef bint _holds(self, Patch patch) except -1
    @cython.locals(flood=Flood)
    cdef int _drop_floods(self) except -1
