cimport cython

@cython.final
cdef class Stack:
    cdef int[::1] items
    cdef int size

    cdef int push(self, int item) except -1
    cdef int pop(self) noexcept

@cython.final
cdef class IndexSet:
    cdef int[::1] items, _places
    cdef int size

    cdef bint add(self, int item) except -1
    cdef bint has(self, int item) noexcept
