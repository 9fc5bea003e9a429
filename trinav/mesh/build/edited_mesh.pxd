cimport cython

from ..._core.stack cimport IndexSet
from ...scene.scene cimport Patch, Scene
from ..data.filtered_mesh cimport FilteredMesh
from ..data.triangulation cimport Triangulation
from .painter cimport Painter
from .patch_painter cimport PatchPainter
from .wall_lines cimport WallLines

cdef int COVERED, PLAIN

@cython.final
cdef class EditedMesh:
    cdef readonly Scene scene
    cdef readonly Triangulation mesh, base
    cdef readonly object margin, rim
    cdef readonly tuple box
    cdef public bint is_flat
    cdef readonly long long noticed
    cdef object _shows, _new_terrain
    cdef bint _has_terrain
    cdef dict _painted, _removals, _additions, _old_terrain, _filtered, _trials, _journals
    cdef PatchPainter _patches
    cdef WallLines _walls
    cdef long long _version, _trial_key
    cdef object __weakref__

    @cython.locals(other=EditedMesh)
    cpdef EditedMesh fork(self, object shows, bint has_terrain, Triangulation equal=*)
    @cython.locals(filtered=FilteredMesh)
    cpdef FilteredMesh filtered(self, object query_filter, bint follows=*, bint is_sliced=*)
    @cython.locals(filtered=FilteredMesh)
    cpdef show(self, object shows, object obstacles)
    cpdef try_obstacles(self, list polygons, bint has_margins)
    @cython.locals(other=EditedMesh)
    cpdef EditedMesh fork_within(self, object shows, tuple box)
    cdef bint _lacks_margins(self) except -1
    cdef bint _should_show(self, Patch patch) except -1
    cpdef bint is_behind(self) except -1
    cpdef Py_ssize_t backlog(self) except -1
    cpdef int catch_up(self) except -1
    @cython.locals(filtered=FilteredMesh, used=cython.longlong)
    cpdef Py_ssize_t advance(self, long long steps) except -1
    @cython.locals(is_wanted=bint, is_painted=bint, waiting=object)
    cdef int _notice(self, Patch patch) except -1
    @cython.locals(filtered=FilteredMesh, used=cython.longlong)
    cdef Py_ssize_t _paint(self, long long steps, list followers) except -1
    @cython.locals(used=cython.longlong)
    cdef Py_ssize_t _paint_unfinished(self, long long steps, list followers) except -1
    @cython.locals(filtered=FilteredMesh)
    cdef Py_ssize_t _finish(self, list followers) except -1
    @cython.locals(filtered=FilteredMesh)
    cdef int _weigh_anew(self) except -1
    cdef list _followers(self)
    cdef tuple _weights(self, object query_filter)

cdef object _listed(IndexSet numbers)
