cimport cython

cdef double _FAR, _TIE_BREAK
cdef int _COUNT, _HALF, _CONSULTED

@cython.final
cdef class Landmarks:
    cdef int ledge_count, _used
    cdef public int made
    cdef float[::1] bounds, _labels

    @cython.locals(at=Py_ssize_t, old_least=double, old_falling=double, old_rising=double)
    cdef add(self, int landmark, int number, double middle, double least, double falling, double rising)
    @cython.locals(at=Py_ssize_t, least=double, after=double)
    cdef inline double time(self, int landmark, int number, double x) noexcept
    cdef inline double about(self, Py_ssize_t at, double left, double right) noexcept
    @cython.locals(at=Py_ssize_t)
    cdef _list(self, Py_ssize_t head, double least, double falling, double rising)

@cython.final
cdef class Estimate:
    cdef double _x, _walks
    cdef Landmarks _landmarks
    cdef int[::1] _offsets
    cdef double[::1] _times, _bounds

    cdef start_at(self, double x, bint walks)
    @cython.locals(slot=int, first=int, landmark=int, more=double, less=double)
    cdef bint consult(self, Landmarks landmarks, int start, int goal, double goal_x) except -1
    @cython.locals(slot=int, most=double, marks=Landmarks)
    cdef double of(self, int number, double left, double right) noexcept

cdef inline double _greatest(double first, double second, double third) noexcept
