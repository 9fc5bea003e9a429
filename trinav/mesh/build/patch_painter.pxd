cimport cython

from ...geometry.polygon cimport Polygon
from ...scene.scene cimport Patch, Scene
from ..data.triangulation cimport Triangulation
from .offset_outline cimport Outline
from .painter cimport Painter
from .wall_lines cimport WallLines

cdef int ROCK, MARGIN, COVER, TERRAIN_SHIFT, BANNED, SHORE, TERRAIN, COVERED, PLAIN, _PIECE, _PARTS
cdef double _WIPE, FORBIDDEN

@cython.final
cdef class PatchPainter:
    cdef Painter painter
    cdef dict painted, bans
    cdef set ungrown, _banned
    cdef Patch unfinished
    cdef int next_ring, _unmarked
    cdef list _stale_shores
    cdef tuple limits
    cdef Scene _scene
    cdef Triangulation _mesh
    cdef double _offset, _wipe, _left, _top, _right, _bottom
    cdef Outline _outline, _wiped
    cdef WallLines _walls, _shores

    cdef void add(self, Patch patch) except *
    @cython.locals(left=double, top=double, right=double, bottom=double, other=Patch, ring=int)
    cdef void remove(self, Patch patch) except *
    @cython.locals(polygon=Polygon, outline=Outline)
    cdef int paint_parts(self, Patch terrain) except -1
    cdef int add_margins(self, WallLines walls) except -1
    cdef int set_bans(self, dict bans) except -1
    cdef bint is_banning(self) except -1
    @cython.locals(first=int)
    cdef int ban_more(self) except -1
    @cython.locals(x=double, y=double, ring=int)
    cdef bint covers(self, Patch patch, tuple point) except -1
    cdef bint _is_banned(self, int kind) except -1
    cdef set _banned_kinds(self)
    cdef int _renew_shores(self, tuple bounds) except -1
    @cython.locals(left=double, top=double, right=double, bottom=double)
    cdef int _renew_margins(self, tuple bounds, WallLines walls, int margin) except -1
    @cython.locals(line=int, first=int)
    cdef int _paint_strips(self, WallLines walls, int margin) except -1
    cdef int _paint_patch(self, Patch patch) except -1
    cdef int _terrain_paint(self, Patch terrain) except -1
    @cython.locals(ring=int)
    cdef int _paint(self, Polygon polygon, double offset, int mask, int value) except -1
    cdef int _paint_part(self, Polygon polygon, int ring, double offset, int mask, int value) except -1
    cdef int _add_ring(self, Outline outline, Polygon polygon, int ring, double offset) except -1
    cdef int _wipe_box(self, int mask) except -1
    cdef void _begin(self, Outline outline) noexcept
    @cython.locals(least_x=double, most_x=double, least_y=double, most_y=double)
    cdef void _keep_to(self, double left, double top, double right, double bottom, double pad) except *
