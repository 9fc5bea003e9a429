cimport cython

@cython.final
cdef class Heap:
    cdef double[::1] keys
    cdef int[::1] items
    cdef Py_ssize_t capacity
    cdef readonly Py_ssize_t size

    cpdef int push(self, double key, int item) except -1
    @cython.locals(slot=Py_ssize_t, child=Py_ssize_t)
    cpdef int pop(self) noexcept
    cdef void reorder(self) noexcept
    cdef inline void _rise(self, Py_ssize_t slot, double key, int item) noexcept
    cdef int _grow(self) except -1
