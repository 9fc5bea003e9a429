cimport cython

@cython.final
cdef class QueryFilter:
    cdef readonly tuple kinds, weights
    cdef readonly bint links

cpdef QueryFilter as_filter(QueryFilter usual, object terrain, bint links)
