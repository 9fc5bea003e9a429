cimport cython
from libc cimport math

from .body cimport Body

cdef double _CELL

@cython.final
cdef class Neighbours:
    cdef list bodies
    cdef int count
    cdef double[::1] x, y, radius, velocity_x, velocity_y
    cdef int[::1] owner, found
    cdef long long _side
    cdef double _large
    cdef double[::1] _scale, _widest
    cdef int[::1] _cell_of, _first

    cdef _reserve(self, int capacity)
    @cython.locals(body=Body, index=int, tier=int, entry=int, cell=cython.longlong, cells=cython.longlong,
                   row=cython.longlong, mask=cython.longlong)
    cdef sort(self, list bodies)
    cdef void note(self, int entry, Body body) noexcept
    cdef Body body(self, int entry)
    @cython.locals(count=int, tier=int, mask=cython.longlong, left=cython.longlong, top=cython.longlong,
                   right=cython.longlong, columns=cython.longlong, rows=cython.longlong, row=cython.longlong,
                   cell=cython.longlong)
    cdef int find(self, double x, double y, double distance, int most) noexcept
    @cython.locals(entry=int)
    cdef inline int _scan(
        self, long long cell, long long end, double x, double y, double distance, int count, int most
    ) noexcept
    @cython.locals(body=Body, total=double, widest=double, mean=double)
    cdef _lay_out(self)
    @cython.locals(line=cython.longlong)
    cdef inline long long _line(self, double coordinate, int tier) noexcept
