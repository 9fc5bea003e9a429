cimport cython

from .body cimport Body
from .edit_reactions cimport check_route
from .replanning cimport adopt
from .route cimport Route
from .transitions cimport lose_goal, start_over

cdef int WALKING, CROSSING, UNPLACED, TO_GOAL

@cython.locals(body=Body, model=Body)
cpdef list resettle(object services)
@cython.locals(route=Route, is_in_place=bint)
cdef bint _stand(Body body) except -1
@cython.locals(route=Route, index=int)
cdef list _way_onward(Body body)
