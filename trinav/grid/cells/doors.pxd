cimport cython

from ...scene.query_filter cimport QueryFilter

cdef int _HAS_DOOR

@cython.final
cdef class Doors:
    cdef unsigned char[::1] flags, under
    cdef dict at, cells

    @cython.locals(counts=dict)
    cdef int add(self, object name, int cell, int flags) except -1
    @cython.locals(counts=dict)
    cdef int remove(self, object name, int cell, int flags) except -1
    @cython.locals(own=int)
    cdef int lay_over(self, int cell, int flags) except -1
    @cython.locals(flags=int, own=int)
    cdef int flags_for(self, int cell, QueryFilter keys) noexcept
    cdef list opened_by(self, QueryFilter keys)
