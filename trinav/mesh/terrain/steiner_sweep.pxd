cimport cython
from libc cimport math

from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport Triangulation, following, preceding
from ..query.point_location cimport Location
from .borders cimport Borders
from .link_table cimport LinkTable
from ..search.triangular_expansion cimport faces_wedge

cdef int IDLE, CORNER, FREE, DEAD_END, MOST_PARTS
cdef double FAR, LEAST_PART, STRETCH, THIN

cpdef double length_of(double x, double y) noexcept

@cython.final
cdef class SteinerSweep:
    cdef FilteredMesh filtered
    cdef Triangulation mesh
    cdef Borders borders
    cdef public double spacing, usual_weight, reach
    cdef int count, work
    cdef long long[::1] keys, gates
    cdef double[::1] costs, _rides, _lengths
    cdef int[::1] box, _gates, _seen, _stack
    cdef LinkTable _links
    cdef bint _has_ends, _finds_gates
    cdef long long _eye_x, _eye_y
    cdef int _eye_corner, _border_count, _seen_count, _gate_count
    cdef double _weight

    @cython.locals(gate=int)
    cdef int look_from_location(self, Location location) except -1
    @cython.locals(x=cython.longlong, y=cython.longlong)
    cdef int look_from_node(self, long long key) except -1
    cdef void _begin(self, long long x, long long y) noexcept
    cdef int _look_all_round(self, int triangle) except -1
    cdef void _look_from_vertex(self, int vertex) except *
    cdef void _note_border(self, int edge, int direction) noexcept
    @cython.locals(edge=int)
    cdef int _look_in(self, int triangle) except -1
    cdef inline bint _is_at_eye(self, int edge) noexcept
    @cython.locals(parts=int, before=int, after=int, part=int, index=int)
    cdef int _see_along(self, int edge) except -1
    @cython.locals(part=int, is_there=bint)
    cdef int _part_at_eye(self, int edge) noexcept
    @cython.locals(is_right=bint, depth=int, passed=int)
    cdef int _sweep(self, int edge, long long right_x, long long right_y, long long left_x, long long left_y) except -1
    @cython.locals(lowest=int, part=int, is_costly_side=bint, has_gates=bint, first=double, last=double, toward=double)
    cdef void _see_border(self, int edge, long long right_x, long long right_y, long long left_x, long long left_y) except *
    @cython.locals(side=int, part=int, gate=double, x=cython.longlong, y=cython.longlong, is_before=bint)
    cdef void _see_across(self, int edge, int parts, long long right_x, long long right_y, long long left_x, long long left_y) except *
    @cython.locals(direction=int)
    cdef void _find_gates(self, int edge, double first, double last) noexcept
    @cython.locals(entry=int, is_inside=bint, x=cython.longlong, y=cython.longlong)
    cdef inline int _see_ends(self, int triangle, long long right_x, long long right_y, long long left_x, long long left_y) except -1
    @cython.locals(role=int)
    cdef inline int _see_vertex(self, int vertex) except -1
    cdef inline int _see(self, long long x, long long y, int role) except -1
    @cython.locals(x=cython.longlong, y=cython.longlong)
    cdef int _keep_seen(self) except -1
    @cython.locals(x=int, y=int)
    cdef void _thin_out(self, int slot, int end, int direction) noexcept
    @cython.locals(slot=int)
    cdef inline bint _is_needless(self, long long x, long long y, double cost) noexcept
    cdef inline int _add(self, long long key, double cost) except -1
    cdef inline bint _touches(self, int corner, long long x, long long y) noexcept
    cdef inline int _parts(self, int edge) noexcept
    cdef inline long long _along(self, int edge, int part, int parts, int axis) noexcept
    cdef inline int _exit(self, int edge) noexcept
    cdef inline double _weight_of(self, int edge) noexcept
    cdef inline void _bound(self, int vertex) noexcept
