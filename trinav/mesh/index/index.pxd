cimport cython

from ..search.visibility_graph cimport VisibilityGraph
from .hub_labels cimport HubLabels
from .landmarks cimport Landmarks

@cython.final
cdef class Index:
    cdef public HubLabels labels
    cdef public Landmarks landmarks
    cdef public double usual_excess
    cdef public bint is_dense
    cdef public VisibilityGraph graph
    cdef public object context
