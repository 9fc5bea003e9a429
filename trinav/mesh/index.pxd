cimport cython

from .labels cimport Labels
from .landmarks cimport Landmarks

@cython.final
cdef class Index:
    cdef public Labels labels
    cdef public Landmarks landmarks
    cdef public double usual_excess
    cdef public bint is_dense
