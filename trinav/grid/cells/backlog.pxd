cimport cython

from ...scene.scene cimport Patch, Scene

@cython.final
cdef class Backlog:
    cdef Scene scene
    cdef long long version
    cdef dict held
    cdef list removed, added

    @cython.locals(patches=list, patch=Patch, added=dict)
    cdef bint take(self) except -1
