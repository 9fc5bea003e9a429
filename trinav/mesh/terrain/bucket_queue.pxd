cimport cython

from ..._core.heap cimport Heap

cdef int BUCKET_BITS

@cython.final
cdef class BucketQueue:
    cdef int[::1] keys, _firsts, _entries
    cdef int size, _bucket, _used, _free
    cdef Heap _heap

    @cython.locals(bucket=int)
    cdef int push(self, int key, int item) except -1
    cdef inline int _put_by(self, int bucket, int key, int item) except -1
    cdef int pop(self) except -2
