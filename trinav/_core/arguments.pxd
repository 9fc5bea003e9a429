cimport cython
from libc cimport math

cdef double _LARGEST

@cython.locals(x=double, y=double, usable=bint, first=object, second=object)
cpdef tuple as_point(object point, str name)

cpdef list as_points(object points, str name)

@cython.locals(number=double, usable=bint)
cpdef double as_number(object value, str name, double least=*, bint inclusive=*) except? -1.0

@cython.locals(number=int)
cpdef int as_choice(object value, str name, tuple choices) except -1
