cimport cython

from .field cimport Field, Label
from .graph cimport Graph
from .parts cimport Ledge
from .trail cimport Trail

cdef int _RUNG

cpdef tuple place_on(Ledge ledge, double x, double y, double rung_gap)
@cython.locals(field=Field, ledge=Ledge)
cdef Field _field(Graph graph, Ledge source, double x, list goals, object wishes, list known)
@cython.locals(last=Label)
cdef object _path(Graph graph, Label label, Ledge source, tuple start, tuple end, bint is_complete)
