cimport cython

from ...ledges.course cimport Stage
from ...ledges.field cimport Label
from ...ledges.parts cimport Ledge, Transit
from .flyer cimport Flyer
from .handling cimport Handling
from .run_up cimport RunUp

cdef int SOLID, RUNG, WALK, CLIMB, LINK, GROUND, LADDER, _LOOK_AHEAD, _MOST_MISSES, _HANGING_FRAMES
cdef double NEVER, _FORESIGHT, _LEAST_MARGIN, _DITHERING

@cython.final
cdef class Controller(Flyer):
    cdef readonly RunUp launch
    cdef readonly bint has_handling
    cdef double _late_at

    cpdef take_handling(self, Handling handling)
    cdef fail(self)
    cdef bint is_at(self, double x) noexcept
    cdef double _climb_tolerance(self) noexcept
    cdef bint is_on(self, Ledge ledge) noexcept
    @cython.locals(label=Label, found=Label)
    cdef bint locate(self) except -1
    @cython.locals(is_level=bint, ledge=Ledge)
    cdef double go(self, double x, double y, double dt) except? -2.0
    cdef double braking(self) noexcept
    cdef hold_on(self, double dt)
    cdef double follow_label(self, double end_y, double dt) except? -2.0
    cdef bint _is_level(self, double y) noexcept
    cdef double _walk(self, Label label, double y, double dt) except? -2.0
    cdef double _climb(self, Transit transit, Label onward, double end_y, double dt) except? -2.0
    cdef bint _approach(self, Label label, Transit transit, Stage stage, double y, double dt) except -1

@cython.locals(stage=Stage, through=double)
cdef bint _drops(Stage first) noexcept
