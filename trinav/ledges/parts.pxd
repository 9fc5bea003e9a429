cimport cython

cdef double NEVER
cdef list _NO_LEDGES

@cython.final
cdef class Block:
    cdef readonly double left, top, right, bottom
    cdef long long found_in, met_in
    cdef readonly int matter, ladder
    cdef readonly double slope, peak_x, trough_x, floor_left, floor_right
    cdef bint is_wall, is_ceiling
    cdef readonly list ledges

    cpdef double top_at(self, double x) noexcept
    cpdef double bottom_at(self, double x) noexcept
    cpdef double left_at(self, double y) noexcept
    cpdef double right_at(self, double y) noexcept

@cython.locals(block=Block)
cpdef Block new_block(double left, double top, double right, double bottom, int matter)

@cython.final
cdef class Ledge:
    cdef readonly double left, right, y, slope, peak_x, left_brink, right_brink
    cdef readonly int matter, ladder, number
    cdef readonly bint is_due
    cdef readonly tuple departures
    cdef readonly list arrivals
    cdef int landing
    cdef long long landed_in, walked_in
    cdef double seen_left, seen_top, seen_right, seen_bottom

    cpdef double y_at(self, double x) noexcept
    cpdef double nearest(self, double x) noexcept

cdef class Transit:
    cdef readonly int source, target
    cdef readonly double start_left, start_right, end_left, end_right, reach, seconds
    cdef readonly bint is_tight, is_gone
    cdef readonly int gait
    cdef int earlier, forks

    cdef bint covers(self, Transit other, double epsilon) noexcept
    cdef bint equals(self, Transit other) noexcept

@cython.final
cdef class Noted(Transit):
    cdef public object detail

@cython.locals(transit=Transit, noted=Noted)
cpdef Transit new_transit(int gait, int source, int target, double seconds, double reach, object detail)
