cimport cython

from .physique cimport Physique

@cython.final
cdef class Stage:
    cdef readonly double begins, seconds, y, left, right, through, peak_y, aim_left, aim_right
    cdef readonly int button
    cdef readonly bint is_rising
    cdef readonly Stage next

@cython.locals(stage=Stage, after=Stage, left=double, right=double, aim_left=double, aim_right=double, stride=double)
cpdef Stage course_of(object note, Physique physique)
