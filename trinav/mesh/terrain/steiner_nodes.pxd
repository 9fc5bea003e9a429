cimport cython

@cython.final
cdef class NodeTable:
    cdef readonly int count
    cdef long long[::1] keys
    cdef int[::1] _slots

    cdef void clear(self) noexcept
    cdef int node(self, long long key) except -1
    @cython.locals(mixed=cython.longlong)
    cdef inline Py_ssize_t _find(self, long long key) noexcept
    cdef int _make_slots(self, int least) except -1
