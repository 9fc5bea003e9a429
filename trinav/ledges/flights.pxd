cimport cython

from .parts cimport Block, Ledge
from .physique cimport Physique
from .space cimport Space
from .sweep cimport Flight, Sweep, new_flight

cdef int RUNG, JUMP, FALL, PRESS, RELEASE, _BITS
cdef double NEVER, _CAREFUL_HEIGHT, _AIMED_HEIGHT, _HOLD

@cython.final
cdef class Flights:
    cdef Sweep _sweep
    cdef Space _space
    cdef Physique _physique
    cdef int _forks
    cdef double _deepest, _aside

    cdef limit(self, int forks, double y, double aside)
    cdef jump(self, Ledge ledge, double left, double right)
    cdef fall(self, int gait, double left, double right, double y, double velocity, int air_jumps, double below)
    cdef fall_off(self, double left, double right, double y)
    cdef double _lowest(self, double y) noexcept
    cdef double _spare(self) noexcept
    cdef Flight _jump_from(self, double y, double seconds, int air_jumps, double lowest)
    @cython.locals(flight=Flight, can_press=bint)
    cdef _fly_all(self, bint can_cut)
    @cython.locals(y=double, top=double, share=double)
    cdef _rise(self, Flight flight, bint can_cut, bint can_press)
    @cython.locals(y=double, at=double, top=double, share=double, each=double, is_aimed=bint)
    cdef _descend(self, Flight flight)
    @cython.locals(block=Block, index=int, left=double, right=double, aim=tuple)
    cdef list _aims(self, double high, double low, double seconds, double spare, bint is_last_chance)
    @cython.locals(ledge=Ledge)
    cdef bint _is_aimed_at(self, Block block, bint is_last_chance) except -1
    @cython.locals(share=double, place="long long", bit=int)
    cdef _fork(self, Flight flight, double y, int button, double lowest, double left, double right)
