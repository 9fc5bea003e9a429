cimport cython

from ...ledges.graph cimport Graph
from ...ledges.parts cimport Block, Ledge
from ...ledges.physique cimport Physique
from ...ledges.space cimport Space
from ..body.body cimport Body

cdef int SOLID, HAZARD, PLATFORM, RUNG, GROUND, LADDER, AIR
cdef double NEVER, _HELD_UP

@cython.final
cdef class Pad:
    cdef readonly double move, climb
    cdef readonly bint jump, drop

@cython.final
cdef class Physics:
    cdef readonly Body body
    cdef readonly Graph graph
    cdef readonly Space space
    cdef readonly Physique physique
    cdef public int footing, air_jumps
    cdef public Ledge ledge
    cdef readonly double slack
    cdef readonly bint has_caught_ladder, is_observed, has_climbed
    cdef double _still_time, _grip, _last_speed
    cdef bint is_in_hazard, is_jump_held, _can_cut

    @cython.locals(is_on=bint)
    cpdef settle(self)
    @cython.locals(holds_on=bint)
    cdef observe(self, Pad pad, double fell, double dt)
    cpdef Ledge rung(self)
    @cython.locals(is_pressed=bint, was_grounded=bint)
    cdef step(self, Pad pad, double dt)
    cpdef move_by(self, double run)
    cpdef lift_by(self, double rise)
    @cython.locals(side=int, ledge=Ledge, end=double, brink=double)
    cdef _walk(self, Ledge first, double x)
    @cython.locals(index=int, block=Block)
    cdef double _surface(self, Ledge ledge, double x) except? -1.0
    @cython.locals(last=Ledge, left=double, right=double)
    cdef double floor_toward(self, Ledge ledge, double x, double inset) except? -1.0
    @cython.locals(last=Ledge)
    cdef double floor_end(self, Ledge ledge, double side) except? -1.0
    @cython.locals(index=int, block=Block)
    cdef bint is_solid(self, double x, double y) except -1
    cdef _slide(self, double x)
    @cython.locals(index=int, block=Block)
    cdef double reach(self, double start, double y, double x, int hardest) except? -1.0
    cdef _fly(self, double dt, bint drops)
    @cython.locals(index=int, block=Block, stop=Block)
    cdef bint _sink(self, double y, bint drops) except -1
    @cython.locals(index=int, block=Block)
    cdef _slip(self, double dt)
    @cython.locals(index=int, block=Block, highest=double, lowest=double)
    cdef _climb(self, double speed, double dt)
    cdef _land(self, Ledge ledge)
    cdef _hold(self)
    cdef _leave(self, double velocity)
