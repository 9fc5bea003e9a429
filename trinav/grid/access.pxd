cimport cython

from ..path cimport Path
from .context cimport GridContext
from .grid cimport Grid
from .search.route cimport Route
from .sliced_search cimport GridSearch

cpdef GridContext context_of(Grid grid)
@cython.locals(route=Route)
cpdef Route route_of(Path path)
@cython.locals(search=GridSearch)
cpdef GridSearch search_nearest(Grid grid, tuple start, list goals, dict options)
