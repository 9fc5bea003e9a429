from ..geometry.polygon cimport Polygon

cpdef bint is_box(Polygon polygon) noexcept
cdef list _boxes_of(Polygon polygon)
cdef list _joined(list spans)
