"""IndexRebuilder: builds the index in spare budget, and again whenever new floor has outdated it."""

from __future__ import annotations

from ..._core.stepper import Stepper
from ..build.edited_mesh import EditedMesh
from ..search.visibility_graph import VisibilityGraph
from .index import Index
from .policy import build_index, warm_up

#: About what it takes to triangulate again around one edit.
REFILL_STEPS = 4000


class IndexRebuilder:
    """`graph` is that of the plain floor."""

    def __init__(self, index: Index, edited_mesh: EditedMesh, graph: VisibilityGraph) -> None:
        self._index = index
        self._edited_mesh = edited_mesh
        self._graph = graph
        self._is_warm = False
        self.restart()

    def restart(self) -> None:
        self._index.clear()
        self._job: Stepper[None] | None = self._rebuild()

    def improve(self, steps: int, graph_in_use: VisibilityGraph) -> int:
        """Works for about `steps` steps, and gives the number used."""
        used = 0
        try:
            while used < steps and (job := self._job or self._next_warm_up(graph_in_use)):
                step = next(job, None)
                if step is None:
                    self._job = None
                used += step or 1
        except BaseException:
            self.restart()  # an interrupted generator cannot go on
            raise
        return used

    def _rebuild(self) -> Stepper[None]:
        while self._edited_mesh.catch_up():
            yield REFILL_STEPS
        yield from build_index(self._index, self._graph)

    def _next_warm_up(self, graph: VisibilityGraph) -> Stepper[None] | None:
        if graph is not self._graph and not self._is_warm and not self._index.is_dense:
            self._is_warm = True
            self._job = warm_up(graph)
        return self._job
