cimport cython
from libc cimport math

from ..._core.stack cimport Stack
from ..data.triangulation cimport Triangulation
from ..search.triangular_expansion cimport TriangularExpansion

ctypedef long long big

cdef double SIDE_COSINE, SIDE_SINE, SAME_POINT, FAR
cdef object _ALLOW_NAN, _NO_HOLES

cpdef object make_ring(object rows)
cpdef object make_polygon(object shell, list holes)
cdef double share_hit(big ray_x, big ray_y, big x, big y, big run, big rise) noexcept
cdef double share_nearest(big x, big y, big run, big rise) noexcept
cdef double half_chord(big x, big y, big run, big rise, double radius) noexcept

@cython.final
cdef class ViewOutlines:
    cdef TriangularExpansion expansion
    cdef Triangulation mesh
    cdef double[::1] points
    cdef Stack starts
    cdef object _rows, _shell
    cdef Py_ssize_t _count
    cdef double _eye_x, _eye_y, _radius, _last_x, _last_y, _next_x, _next_y, _arc_x, _arc_y
    cdef bint _is_on_arc

    cdef void clear(self) noexcept
    cdef int ring_count(self) noexcept
    cdef object polygon(self, int ring)
    @cython.locals(cone=Py_ssize_t, is_unbroken=bint)
    cdef int add(self, big x, big y, double radius) except -1
    @cython.locals(slot=Py_ssize_t)
    cdef void move_eye(self, double x, double y) noexcept
    cdef inline bint adjoin(self, Py_ssize_t cone, Py_ssize_t other) noexcept
    @cython.locals(edge=cython.uint, tail=Py_ssize_t, head=Py_ssize_t, x=big, y=big, run=big, rise=big, enters=double, leaves=double)
    cdef inline int _add_cone(self, Py_ssize_t slot, big eye_x, big eye_y) except -1
    cdef inline int _add_wall(self, double right_x, double right_y, double left_x, double left_y) except -1
    @cython.locals(x=double, y=double, scale=double, least=double)
    cdef int _add_arc(self, double right_x, double right_y, double left_x, double left_y) except -1
    cdef inline int _add_arc_point(self, double x, double y) except -1
    cdef inline int _end_arc(self) except -1
    @cython.locals(is_new=bint)
    cdef inline int _add_point(self, double x, double y) except -1
    @cython.locals(slot=Py_ssize_t)
    cdef inline int _store(self, double x, double y, bint counts) except -1
    cdef int _grow(self) except -1
    @cython.locals(start=Py_ssize_t, last=Py_ssize_t)
    cdef int _close(self, bint through_eye) except -1
