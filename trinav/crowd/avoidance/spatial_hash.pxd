cimport cython
from libc cimport math

from ..body.body cimport Body

cdef int DRIVEN
cdef double _UNYIELDING, _CELL, _OVERHANG, _LINGERING

@cython.final
cdef class SpatialHash:
    cdef list bodies
    cdef int count
    cdef double[::1] x, y, radius, velocity_x, velocity_y, ahead_x, ahead_y, pressure, mass, firmness, speed
    cdef int[::1] standing, settled, team, found
    cdef long long _side
    cdef double _large, _layer
    cdef double[::1] _scale, _widest, _entries
    cdef int[::1] _layers, _entry_of, _owner, _first

    cdef _reserve(self, int capacity)
    @cython.locals(body=Body, index=int, tier=int, total=double, widest=double, cell=cython.longlong,
                   cells=cython.longlong, row=cython.longlong, mask=cython.longlong)
    cdef sort(self, list bodies)
    cdef void note(self, int index, Body body) noexcept
    @cython.locals(count=int, tier=int, mask=cython.longlong, left=cython.longlong, top=cython.longlong,
                   right=cython.longlong, columns=cython.longlong, rows=cython.longlong, row=cython.longlong,
                   cell=cython.longlong)
    cdef int find(self, double x, double y, double distance, int layer, int most) noexcept
    @cython.locals(entry=Py_ssize_t, is_on_layer=bint)
    cdef inline int _scan(
        self, long long cell, long long end, double x, double y, double distance, int count, int most
    ) noexcept
    cdef inline void _copy(self, int index, Body body) noexcept
    cdef inline void _enter(self, int index) noexcept
    cdef void _lay_out(self, double mean, double widest) noexcept
    @cython.locals(line=cython.longlong)
    cdef inline long long _line(self, double coordinate, int tier) noexcept
