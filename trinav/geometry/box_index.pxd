cimport cython
from libc cimport math

@cython.final
cdef class BoxIndex:
    cdef dict _shapes, _grids

    cpdef add(self, object key, object shape)
    @cython.locals(grid=dict)
    cpdef pop(self, object key)
    @cython.locals(
        left=double, top=double, right=double, bottom=double, side=double, grid=dict, first_x=double, first_y=double,
        columns=double, rows=double, cells=list, cell=dict, box=tuple, keys=list, x=Py_ssize_t, y=Py_ssize_t,
    )
    cpdef list near(self, object bounds)

@cython.locals(left=double, top=double, right=double, bottom=double, size=double, side=double)
cdef tuple _cell_of(tuple bounds)
