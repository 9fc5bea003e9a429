cimport cython

cdef double NEVER

@cython.final
@cython.no_gc
cdef class Block:
    cdef readonly double left, top, right, bottom
    cdef long long found_in, met_in
    cdef readonly int matter, ladder
    cdef readonly double slope, peak_x, trough_x, floor_left, floor_right
    cdef bint is_wall
    cdef readonly list ledges

    cpdef double top_at(self, double x) noexcept
    cpdef double bottom_at(self, double x) noexcept
    cpdef double left_at(self, double y) noexcept
    cpdef double right_at(self, double y) noexcept

@cython.locals(block=Block)
cpdef Block new_block(double left, double top, double right, double bottom, int matter)

@cython.final
@cython.no_gc
cdef class Ledge:
    cdef readonly double left, right, y, slope, peak_x, left_brink, right_brink
    cdef readonly int matter, ladder, number
    cdef readonly bint is_due
    cdef readonly list departures, arrivals
    cdef list landings
    cdef long long landed_in, walked_in
    cdef double seen_left, seen_top, seen_right, seen_bottom

    cpdef double y_at(self, double x) noexcept
    cpdef double nearest(self, double x) noexcept

@cython.final
@cython.no_gc
@cython.freelist(16)
cdef class Transit:
    cdef readonly int gait, source, target
    cdef readonly bint is_tight, is_gone
    cdef readonly double start_left, start_right, end_left, end_right, reach, seconds
    cdef readonly object detail

    cdef double time_between(self, double start, double end, double speed) noexcept
    @cython.locals(side=int)
    cdef bint beats(self, Transit other, double speed) noexcept
    cdef bint equals(self, Transit other) noexcept

@cython.locals(transit=Transit)
cpdef Transit new_transit(int gait, int source, int target, double seconds, double reach)
