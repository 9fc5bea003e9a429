cimport cython

from ..scene.query_filter cimport QueryFilter
from ..scene.scene cimport Scene
from .build.edited_mesh cimport EditedMesh
from .context cimport SearchContext
from .data.filtered_mesh cimport FilteredMesh

@cython.final
cdef class ContextCache:
    cdef readonly QueryFilter usual_filter
    cdef readonly bint is_built, defers_labels
    cdef Scene _scene
    cdef readonly EditedMesh _bare, _live
    cdef SearchContext _usual, _exact, _plain, _labelled
    cdef long long _version, _next_fold, _quiet_from, _local_steps
    cdef dict _contexts, _keyed
    cdef object _margin, _floors, _floor, _preparation, _warm_up, _folding, _filtering, _trial, _spare, _snapshot, _held
    cdef object _local_key, _triangulator, _body, __weakref__
    cdef bint _has_edits

    cpdef Py_ssize_t prepare(self, long long steps) except -1
    cpdef bint lacks(self, QueryFilter query_filter, bint is_still=*) except -1
    @cython.locals(is_behind=bint)
    cpdef Py_ssize_t backlog(self) except -1
    @cython.locals(context=SearchContext)
    cpdef SearchContext context(self, QueryFilter query_filter, bint is_exact)
    @cython.locals(filtered=FilteredMesh, context=SearchContext)
    cpdef SearchContext lend_still(self, QueryFilter query_filter)
    cdef int _refresh(self) except -1
    @cython.locals(usual=SearchContext)
    cdef void _choose(self) except *
    cdef bint _is_plain(self) except -1
    @cython.locals(context=SearchContext)
    cdef SearchContext _keyed_context(self, QueryFilter query_filter)
    @cython.locals(context=SearchContext)
    cdef SearchContext _forked_context(self, QueryFilter query_filter, bint follows)
    @cython.locals(filtered=FilteredMesh)
    cdef int _change_keys(self, SearchContext context, QueryFilter query_filter, object doors) except -1
    cdef SearchContext _new_context(
        self, FilteredMesh filtered, object bare, QueryFilter query_filter, bint is_editable
    )

cdef int _discard(SearchContext context) except -1
