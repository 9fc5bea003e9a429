cimport cython

@cython.final
cdef class Board:
    cdef readonly bint is_shared
    cdef readonly list members
    cdef readonly dict bookings
    cdef int[::1] marks
    cdef list _unused
    cdef object __weakref__

    cpdef bint is_held(self, int cell) noexcept
    cdef int join(self, object member) except -1
    cdef int leave(self, int number) except -1
