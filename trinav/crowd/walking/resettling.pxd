cimport cython

from ..body.body cimport Body
from ..body.edit_reactions cimport check_route
from ..body.replanning cimport adopt
from ..body.route cimport Route
from ..body.transitions cimport lose_goal, start_over

cdef int WALKING, CROSSING, TO_GOAL

@cython.locals(body=Body, models=dict)
cpdef resettle(list walkers, object roster)
@cython.locals(body=Body, onward=list)
cdef _stand(object walker)
@cython.locals(index=int)
cdef list _way_onward(Body body)
