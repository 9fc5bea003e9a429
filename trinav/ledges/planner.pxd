cimport cython

from .field cimport Field, Label
from .graph cimport Graph
from .parts cimport Ledge
from .trail cimport Trail

@cython.locals(field=Field, ledge=Ledge)
cdef Field _field(Graph graph, Ledge source, double x, list goals, object wishes, list known)
@cython.locals(last=Label)
cdef object _path(Graph graph, Label label, Ledge source, tuple start, tuple end, bint is_complete)
