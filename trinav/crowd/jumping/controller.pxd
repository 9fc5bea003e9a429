cimport cython

from ...ledges.course cimport Stage
from ...ledges.field cimport Label
from ...ledges.parts cimport Ledge, Transit
from .flyer cimport Flyer

cdef int RUNG, WALK, CLIMB, LINK, GROUND, LADDER, _LOOK_AHEAD
cdef double NEVER, _FORESIGHT

@cython.final
cdef class Controller(Flyer):
    cdef double _run_up
    cdef bint _has_run_up

    cdef bint is_on(self, Ledge ledge) noexcept
    @cython.locals(label=Label, found=Label)
    cdef bint locate(self) except -1
    @cython.locals(is_level=bint)
    cdef double go(self, double x, double y, double dt) except? -2.0
    cdef hold_on(self, double dt)
    cdef double follow_label(self, double end_y, double dt) except? -2.0
    cdef bint _is_level(self, double y) noexcept
    cdef double _walk(self, Label label, double y, double dt) except? -2.0
    cdef double _climb(self, Transit transit, Label onward, double end_y, double dt) except? -2.0
    cdef bint _approach(self, Label label, Transit transit, Stage stage, double y, double dt) except -1
    @cython.locals(stage=Stage, least=double)
    cdef double _spare(self, Stage first, double x) noexcept
