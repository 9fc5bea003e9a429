cimport cython

from ..scene.scene cimport Scene
from .course cimport Stage, course_of
from .departures cimport Departures
from .layout cimport Layout
from .parts cimport Block, Ledge, Transit, new_transit
from .physique cimport Physique
from .rows cimport Rows
from .space cimport Space

cdef int RUNG, LINK
cdef double NEVER

@cython.final
cdef class Graph:
    cdef readonly Scene scene
    cdef readonly Physique physique
    cdef readonly Layout layout
    cdef readonly Space space
    cdef readonly Rows rows
    cdef readonly list ledges
    cdef readonly long long queued, served, version
    cdef readonly bint has_links, is_wary
    cdef bint _takes_links
    cdef Departures _departures
    cdef object _first_layout, _due
    cdef list _gaps
    cdef dict _links, _courses
    cdef long long _scene_version

    cpdef bint is_built(self) noexcept
    cpdef catch_up(self)
    @cython.locals(ledge=Ledge)
    cpdef be_wary(self)
    @cython.locals(used="long long")
    cpdef Py_ssize_t work(self, double steps) except -1
    @cython.locals(transit=Transit, other=Transit)
    cpdef Py_ssize_t renew(self, Ledge ledge) except -1
    cpdef bint still_has(self, Transit transit) except -1
    cpdef Stage course(self, Transit transit)
    cpdef list flights_from(self, double x, double y, double velocity, int air_jumps)
    @cython.locals(side=int)
    cpdef Ledge toward(self, Ledge ledge, double x)
    @cython.locals(ledge=Ledge, transit=Transit, is_seen=bytearray, number=int)
    cpdef list reached_from(self, Ledge start, bint is_backward, object avoided=*)
    @cython.locals(ledge=Ledge, best=Ledge, least=double)
    cpdef Ledge nearest_of(self, list ledges, double x, double y)
    @cython.locals(ledge=Ledge, left=double, top=double, right=double, bottom=double)
    cdef _take_layout(self)
    cdef _make_due(self, Ledge ledge)
    cdef _retire(self, Ledge ledge)
    @cython.locals(target=Ledge)
    cdef _attach(self, Transit transit)
    cdef _detach(self, Transit transit)
    @cython.locals(source=Ledge)
    cdef _drop(self, Transit transit)
    @cython.locals(transit=Transit, other=Transit, source=Ledge)
    cdef _find_links(self)
    @cython.locals(x=double, y=double, fall=Transit, transit=Transit)
    cdef list _link(self, object link, tuple entry, tuple way_out)
    cdef bint _is_shaft(self, double x, double top, double bottom) except -1
