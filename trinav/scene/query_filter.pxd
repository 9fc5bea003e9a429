cimport cython

@cython.final
cdef class QueryFilter:
    cdef set _terrain_names, _door_names
    cdef readonly tuple terrain, key
    cdef readonly frozenset opens
    cdef readonly bint links, opens_all

    cpdef bint passes(self, object door) except -1

@cython.locals(made=QueryFilter)
cpdef QueryFilter as_filter(QueryFilter usual, object terrain, bint links, object opens)
