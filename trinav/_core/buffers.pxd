# Compiled, and calling only NumPy's compiled functions, so that Ctrl-C cannot stop an edit where an array grows.

cdef int[::1] _NO_INTS
cdef double[::1] _NO_FLOATS
cdef float[::1] _NO_SINGLES
