cimport cython
from libc cimport math

cdef double FAR
cdef int _LEAF

@cython.final
cdef class EdgeTree:
    cdef double[::1] _xy, _boxes
    cdef int[::1] _after, _found
    cdef int _first_leaf

    @cython.locals(is_inside=bint, index=int, edge=int, ax=double, ay=double, bx=double, by=double)
    cpdef bint holds(self, double x, double y) noexcept
    @cython.locals(index=int, edge=int, ax=double, ay=double, bx=double, by=double, run=double, rise=double)
    cpdef bint meets(self, double x, double y, double end_x, double end_y, double[::1] reach) noexcept
    @cython.locals(
        index=int, edge=int, ax=double, ay=double, run=double, rise=double, least=double, best_x=double, best_y=double
    )
    cpdef tuple nearest(self, double x, double y, double hint)
    @cython.locals(edge=int, slot=int, axis=int, below=int, one=double, other=double)
    cdef void _measure(self) noexcept
    @cython.locals(count=int, node=int, slot=int, left=double, top=double, right=double, bottom=double)
    cdef int _find(self, double x, double y, double end_x, double end_y, double reach) noexcept

@cython.locals(width=double, one=double, other=double)
cdef bint _box_meets(
    double ax, double ay, double bx, double by, double run, double rise, double half_x, double half_y
) noexcept
@cython.locals(along=double, squared=double)
cdef double _share(double x, double y, double run, double rise) noexcept
@cython.locals(share=double)
cdef double _gap(double x, double y, double run, double rise) noexcept
