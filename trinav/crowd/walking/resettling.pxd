cimport cython

from ..body.body cimport Body
from ..body.edit_reactions cimport check_route
from ..body.route cimport Route, length
from ..body.transitions cimport lose_goal, start_over

cdef int WALKING, CROSSING, TO_GOAL
cdef double _FORESIGHT

@cython.locals(body=Body, model=Body, models=dict)
cpdef resettle(list walkers, object roster, bint may_wait)
@cython.locals(body=Body)
cpdef look_ahead(object walkers, double dt)
@cython.locals(route=Route, index=int, x=double, y=double, run=double, rise=double, share=double)
cdef bint _is_clear_for(Body body, double distance) except -1
@cython.locals(body=Body, route=Route, index=int)
cdef _stand(object walker)
