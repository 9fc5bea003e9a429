cimport cython

from .._core.heap cimport Heap
from .parts cimport Block, Ledge, Transit, new_transit
from .physique cimport Physique
from .space cimport Space

cdef int SOLID, HAZARD, PLATFORM, RUNG, KEEP, PRESS, RELEASE
cdef double NEVER, _EARLY, _LATE, _CAREFUL_HEIGHT

@cython.final
@cython.no_gc
@cython.freelist(64)
cdef class Branch:
    cdef double left, right, seconds, start_left, start_right, wall_left, wall_right
    cdef object note

@cython.final
@cython.no_gc
cdef class Flight:
    cdef double y, seconds, velocity, spare_height, spare_time
    cdef int air_jumps
    cdef bint can_cut
    cdef list branches

@cython.final
cdef class Sweep:
    cdef Space _space
    cdef Physique _physique
    cdef tuple _depths
    cdef readonly long long count, work
    cdef long long _legs
    cdef Heap _events
    cdef list _met, _level, _branches, _flights, _targets
    cdef int _source, _ladder, _gait
    cdef bint _keeps_notes, is_careful
    cdef Flight _flight, _bumped
    cdef double _sign, _depth, _known, _peak_y, _peak_time, _start_y, _limit, _through, _below
    cdef double left, top, right, bottom

    cdef begin(self, int source, int ladder, bint keeps_notes)
    @cython.locals(branch=Branch)
    cdef launch(self, int gait, double left, double right, Flight flight, double below)
    cdef Flight jump_from(self, double y, double seconds, int air_jumps)
    @cython.locals(ledge=Ledge)
    cdef list finish(self)
    @cython.locals(share=double)
    cdef _fly(self, Flight flight)
    cdef _cut(self, double share, double height)
    @cython.locals(branch=Branch)
    cdef _fork(self, Flight flight, int button)
    @cython.locals(branch=Branch)
    cdef _end_stages(self, double y, int button)
    @cython.locals(branch=Branch)
    cdef _begin_leg(self, double sign, double y)
    cdef inline double _time_at(self, double y) noexcept
    @cython.locals(block=Block, event=int)
    cdef _run(self, double end)
    @cython.locals(branch=Branch, block=Block, index=int, left=double, right=double)
    cdef _look_ahead(self)
    @cython.locals(event=int)
    cdef _expect(self, Block block)
    @cython.locals(branch=Branch, other=Branch, index=Py_ssize_t, has_split=bint, is_hit=bint, has_left=bint, has_right=bint)
    cdef _meet(self, Block block, bint is_head_on)
    @cython.locals(branch=Branch, other=Block, index=Py_ssize_t, left=double, right=double)
    cdef _pass(self, Block block)
    @cython.locals(ledge=Ledge, bumped=Flight)
    cdef _hit(self, Branch branch, Block block, double y)
    @cython.locals(other=Transit, index=Py_ssize_t)
    cdef _land(self, Branch branch, Ledge ledge)
    @cython.locals(branch=Branch, other=Branch, index=Py_ssize_t)
    cdef _prune(self, double seconds)
    cdef inline void _widen(self, Branch branch, double seconds) noexcept
    cdef inline void _narrow(self, Branch branch, double left, double right) noexcept
    @cython.locals(part=Branch)
    cdef Branch _part(self, Branch branch, double left, double right)
    cdef inline _note(self, Branch branch, double y, int button, double left, double right)
