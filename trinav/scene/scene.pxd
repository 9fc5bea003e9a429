cimport cython

from ..geometry.box_index cimport BoxIndex
from ..geometry.polygon cimport Polygon

cdef int _SETTLING, _SETTLING_AGAIN

@cython.final
cdef class Patch:
    cdef readonly object key, door
    cdef readonly Polygon polygon
    cdef readonly tuple bounds
    cdef readonly int kind
    cdef readonly bint blocks_sight
    cdef public object owner
    cdef public long long settles

cdef class Scene:
    cdef readonly long long version
    cdef public long long frame
    cdef readonly BoxIndex obstacles, closed_doors, floors, terrain
    cdef readonly tuple links_on
    cdef readonly object lock
    cdef object _log
    cdef list _watchers
    cdef dict __dict__
    cdef readonly tuple floor_bounds
    cdef object __weakref__

    @cython.locals(count=Py_ssize_t, back=Py_ssize_t)
    cpdef list patches_since(self, long long version)
    cpdef bint has(self, Patch patch) except -1
