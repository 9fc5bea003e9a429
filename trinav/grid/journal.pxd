cimport cython

cdef int _MOST_ENTRIES

@cython.final
cdef class Journal:
    cdef readonly object scene, entries
    cdef long long count
    cdef readonly dict patches
    cdef list floors
    cdef set forbidden_names
    cdef object __weakref__

    cdef int _add(self, object patch) except -1

cpdef Journal journal_of(object scene)

@cython.final
cdef class Backlog:
    cdef Journal journal
    cdef long long count
    cdef dict held
    cdef list removed, added, links

    @cython.locals(journal=Journal, behind="long long", back="long long", keys=list)
    cdef bint take(self) except -1
