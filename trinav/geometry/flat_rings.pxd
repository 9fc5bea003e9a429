cimport cython

@cython.locals(xy="double[::1]", ends="int[::1]", count=int)
cpdef tuple rings_of(object area)
@cython.locals(count=int, kept=int, first=int, at=Py_ssize_t, x=double, y=double)
cdef int _open_rings(double[::1] xy, int[::1] ends) noexcept
