cimport cython
from libc cimport math

@cython.final
cdef class Polygon:
    cdef readonly double[::1] xy
    cdef readonly int[::1] ends
    cdef readonly tuple bounds
    cdef object _geometry

    @cython.locals(first=int, at=int)
    cdef bint is_hole(self, int ring) noexcept

@cython.locals(polygon=Polygon)
cpdef Polygon polygon_of(object area)

@cython.final
cdef class ShapeReader:
    cdef tuple _level_bounds
    cdef double _least, _thickness

    @cython.locals(polygon=Polygon)
    cpdef Polygon read(self, object shape, str name)
    @cython.locals(polygon=Polygon)
    cdef Polygon _from_ring(self, list numbers, object shape)
    @cython.locals(numbers=list)
    cdef list _plain_ring(self, object shape)
    cdef list _thin_wall(self, double ax, double ay, double bx, double by)
    @cython.locals(xy="double[::1]", count=int, a=int, b=int, c=int, d=int, crosses=bint)
    cdef bint _accepts(self, Polygon polygon) except -1
    cdef bint _is_clear(self, Polygon polygon, int a, int b, int c) noexcept

cdef double _turn(Polygon polygon, int a, int b, int c) noexcept
