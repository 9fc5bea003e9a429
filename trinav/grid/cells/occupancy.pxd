cimport cython

from ..._core.stack cimport Stack
from ...geometry.polygon cimport Polygon
from .cell_layout cimport CellLayout
from .clearance cimport Clearance
from .doors cimport Doors
from .floor_union cimport FloorUnion
from .raster cimport Raster
from .thin_walls cimport ThinWalls
from .wall_index cimport WallIndex

cdef int _NO_FLOOR, _ON_EDGE, _LINE, _WALLS_AT_ONCE

@cython.final
cdef class Occupancy:
    cdef Raster raster
    cdef CellLayout layout
    cdef WallIndex walls
    cdef Doors doors
    cdef ThinWalls thin_walls
    cdef Clearance body, point
    cdef Stack batch
    cdef int chunk_columns
    cdef unsigned char[::1] flags, floor
    cdef int[::1] covers, cut_covers, windows
    cdef dict obstacles
    cdef list changed

    @cython.locals(cell=int)
    cdef int _take_floor(self) except -1
    cdef int block(self, object key, Polygon polygon, object door) except -1
    @cython.locals(index=int)
    cdef list _listed_batch(self)
    cdef int unblock(self, object key) except -1
    @cython.locals(row=int, column=int)
    cdef int _add_floor(self, Polygon polygon) except -1
    cdef int add_floor(self, Polygon polygon) except -1
    @cython.locals(chunk=int, at=int)
    cdef int note_change(self, int column, int row) except -1
    @cython.locals(chunk=int, at=int)
    cdef list take_changes(self)
    cdef int draw_walls(self, int left, int top, int right, int bottom, bint seals) except -1
    @cython.locals(at=Py_ssize_t)
    cdef int _fill_part(self, Polygon polygon, long long owner, int first) except -1
    @cython.locals(index=int, wall=int, at=int, role=int)
    cdef int _stroke(self, bint seals, int first, int after) except -1
    @cython.locals(slot=int, across=double, down=double)
    cdef int _gather_near(self, int left, int top, int right, int bottom) except -1
    @cython.locals(at=Py_ssize_t, start=int, cell=int)
    cdef int _mark_floor(self, int kept, int taken) except -1
    @cython.locals(at=Py_ssize_t, row=int, column=int, cell=int, flags=int, bit=int)
    cdef int _cover(self, object door, int change) except -1
    @cython.locals(cell=int, flags=int, bit=int, has_door=bint)
    cdef inline int _update(self, int column, int row) except -1
