cimport cython

from .field cimport Field
from .graph cimport Graph
from .landmarks cimport Landmarks
from .parts cimport Ledge

cdef double NEVER, _LATER_SHARE
cdef int _WORTH, _ENOUGH

@cython.final
cdef class Survey:
    cdef Graph _graph
    cdef long long _version, _searches
    cdef Landmarks _landmarks
    cdef object _job
    cdef double _credit

    cdef Landmarks landmarks(self)
    cdef Py_ssize_t work(self, double steps) except -1
    cdef Py_ssize_t earn(self, Py_ssize_t steps) except -1
    cdef bint _is_current(self) except -1

@cython.locals(ledge=Ledge, left=double, top=double, right=double, bottom=double)
cdef tuple _box_of(list ledges)
@cython.locals(number=int)
cdef list _reached(Field field, int count)
