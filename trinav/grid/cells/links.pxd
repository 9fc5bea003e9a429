cimport cython
from libc cimport math

from ...scene.query_filter cimport QueryFilter
from .endpoints cimport End, Endpoints
from .islands cimport Islands
from .jump_table cimport JumpTable

cdef double _LOOKOUT

@cython.final
cdef class Hop:
    cdef object link
    cdef End entrance, exit
    cdef double length
    cdef bint is_on
    cdef Hop back

@cython.final
cdef class Placement:
    cdef object link
    cdef frozenset doors
    cdef dict ways
    cdef Hop hop
    cdef double a_x, a_y, b_x, b_y, reach

@cython.final
cdef class Links:
    cdef JumpTable table
    cdef Endpoints ends
    cdef Islands islands
    cdef object closed_doors
    cdef dict placements, by_doors, leaving, onward
    cdef tuple links_on
    cdef list hops, changed

    @cython.locals(placement=Placement)
    cdef int _take_up(self, list links) except -1
    @cython.locals(placement=Placement)
    cdef int select(self, QueryFilter keys) except -1
    cdef int take_up(self, object scene) except -1
    @cython.locals(placement=Placement, gap_a=double, gap_b=double)
    cdef int place_again(self, list boxes) except -1
    @cython.locals(hop=Hop, found=set, waiting=list)
    cdef set reachable(self, int island)
    @cython.locals(hop=Hop)
    cdef int _place(self, Placement placement) except -1
    @cython.locals(a=End, b=End, hop=Hop)
    cdef Hop _find_hop(self, Placement placement)
    cdef bint _is_same(self, End end, End other) except -1
    cdef int _turn(self, Hop hop, bint is_on) except -1
    @cython.locals(hop=Hop)
    cdef Hop _add_hop(self, object link, End entrance, End exit_)
    @cython.locals(hop=Hop)
    cdef int _keep_only(self, Placement placement, Hop kept) except -1
    cdef int _drop_hop(self, Hop hop) except -1
