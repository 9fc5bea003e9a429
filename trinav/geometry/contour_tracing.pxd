cimport cython

@cython.locals(above=int, run=int, other=int, mine=int, theirs=int)
cpdef void join_runs(int[::1] starts, int[::1] ends, int stride, int[::1] regions) noexcept

@cython.locals(count=int, rings=int, first=int, corner=int, following=int)
cpdef int walk_rings(int[::1] vertical, int[::1] order, int[::1] ring_starts) noexcept
