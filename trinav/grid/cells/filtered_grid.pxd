cimport cython

from ...scene.query_filter cimport QueryFilter
from .cell_layout cimport CellLayout
from .endpoints cimport Endpoints
from .islands cimport Islands
from .backlog cimport Backlog
from .jump_table cimport JumpTable
from .links cimport Links
from .occupancy cimport Occupancy
from .raster cimport Raster
from .terrain_map cimport TerrainMap
from .wall_index cimport WallIndex
from .way_out cimport WayOut

cdef int _MOST_WINDOWS

cpdef tuple passage_of(QueryFilter query_filter, set forbidden_names)

@cython.final
cdef class FilteredGrid:
    cdef Backlog backlog
    cdef tuple passage
    cdef Raster raster
    cdef CellLayout layout
    cdef Occupancy occupancy
    cdef readonly WallIndex walls
    cdef readonly TerrainMap terrain
    cdef readonly JumpTable table
    cdef Islands islands
    cdef Endpoints ends
    cdef Links links
    cdef WayOut way_out
    cdef list windows
    cdef long long windows_dropped

    @cython.locals(began="long long", windows=list)
    cdef Py_ssize_t catch_up(self) except -1
    cdef list _take_up_patches(self)
    cdef int select(self, QueryFilter keys) except -1
    @cython.locals(cell=int)
    cdef Py_ssize_t _refresh(self, list windows) except -1
