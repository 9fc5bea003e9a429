cimport cython

from .._core.heap cimport Heap
from .landings cimport Landings
from .parts cimport Block, Ledge, Transit
from .physique cimport Physique
from .space cimport Space

cdef int SOLID, PLATFORM, RUNG, KEEP
cdef double NEVER, _EARLY, _LATE

@cython.final
cdef class Branch:
    cdef double left, right, seconds, start_left, start_right, wall_left, wall_right
    cdef int note

@cython.final
cdef class Flight:
    cdef double y, seconds, velocity, spare_height, spare_time, lowest
    cdef int air_jumps, detours, forks
    cdef list branches

@cython.locals(flight=Flight)
cpdef Flight new_flight(double y, double seconds, double velocity, int air_jumps, double lowest)

@cython.final
cdef class Sweep:
    cdef Space _space
    cdef Physique _physique
    cdef Landings landings
    cdef long long _legs, work
    cdef Heap _events
    cdef list _met, _level, _branches, waiting, _notes
    cdef int _ladder, _met_count, _level_count
    cdef bint is_careful
    cdef Flight _flight, _bumped
    cdef double _sign, _depth, _known, peak_y, _peak_time, _limit, _through, _below
    cdef double left, top, right, bottom

    cdef begin(self, int source, int ladder, bint keeps_notes)
    @cython.locals(branch=Branch)
    cdef launch(self, int gait, double left, double right, Flight flight, double below)
    cdef take_up(self, Flight flight)
    cdef bint go_to(self, double y) except -1
    @cython.locals(branch=Branch)
    cdef turn(self)
    @cython.locals(branch=Branch)
    cdef fork(self, Flight flight, int button, double left, double right)
    @cython.locals(branch=Branch, left=double, right=double)
    cdef int look(self, double top, double bottom, double seconds) except -1
    cdef void take_in(self, double left, double top, double right, double bottom) noexcept
    @cython.locals(branch=Branch)
    cdef _begin_leg(self, double sign, double y)
    cdef double time_at(self, double y) noexcept
    @cython.locals(block=Block, event=int)
    cdef _run(self, double end)
    @cython.locals(block=Block, index=int)
    cdef _look_ahead(self)
    @cython.locals(event=int)
    cdef _expect(self, Block block)
    cdef inline int _enlist(self, Block block) except -1
    @cython.locals(branch=Branch, other=Branch, index=Py_ssize_t, has_split=bint, is_hit=bint, has_left=bint, has_right=bint)
    cdef _meet(self, Block block, bint is_head_on)
    @cython.locals(branch=Branch, other=Block, index=Py_ssize_t, left=double, right=double)
    cdef _pass(self, Block block)
    @cython.locals(ledge=Ledge, bumped=Flight)
    cdef _hit(self, Branch branch, Block block, double y)
    @cython.locals(transit=Transit, note=object)
    cdef _land(self, Branch branch, Ledge ledge)
    @cython.locals(branch=Branch, other=Branch, index=Py_ssize_t)
    cdef _prune(self, double seconds)
    cdef inline void _widen(self, Branch branch, double seconds) noexcept
    cdef inline void _narrow(self, Branch branch, double left, double right) noexcept
    @cython.locals(part=Branch)
    cdef Branch _part(self, Branch branch, double left, double right)
    cdef inline _note(self, Branch branch, double y, int button, double left, double right)

cdef inline int _put(list blocks, int count, Block block) except -1
