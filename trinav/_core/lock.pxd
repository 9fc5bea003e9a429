cimport cython

cdef object _this_thread

@cython.final
cdef class Lock:
    cdef object _own, _gate
    cdef bint _is_closed
    cdef size_t _holder
    cdef Py_ssize_t _depth, _waiting

    @cython.locals(thread=size_t)
    cdef int acquire(self) except -1
    cdef int release(self) except -1
    cdef int _wait(self) except -1
