"""IndexedFloor: the plain floor and its index, which spare budget builds, and builds again when it is outdated.

The plain floor has no terrain, and only the obstacles that were expected to stay when it was made. Other
obstacles only make paths longer, so the index holds. New floor, or the removal of one of its own, outdates it.
"""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from ..._core.job import STRIDE, Job, Work
from ...level import Level
from ...scene.body_outline import BodyOutline
from ...scene.scene import Patch, Scene
from ..build.compaction import compacted
from ..build.edited_mesh import EditedMesh
from ..data.filtered_mesh import FilteredMesh
from ..search.visibility_graph import VisibilityGraph
from .index import Index
from .policy import build_index

#: A build spends this many steps on the index for each corner, or for each tile if that is more. Both follow the area,
#: and labels grow faster than that.
_STEPS_A_CORNER, _STEPS_A_TILE = 48, 4
#: It spends at least this many, which is some hundredths of a second.
_FEWEST_STEPS = 120_000


class IndexedFloor:
    """Run `prepare` to its end, and then call `improve` until it gives 0."""

    filtered: FilteredMesh
    graph: VisibilityGraph

    def __init__(self, source: EditedMesh, margin: BodyOutline | None) -> None:
        """It begins from `source` as that is or, given a margin, from the level's own floor."""
        scene = source.scene
        self._lasting = lasting = lasting_obstacles(scene)
        self._shows: Callable[[Patch], bool] = lambda patch: patch.key in lasting
        if margin is None:
            self.plain = source.fork(self._shows, False)
        else:
            self.plain = EditedMesh(scene, source.base, margin, self._shows, False)
        self.index = Index()
        #: Until `prepare` has ended it has no memory of its own, and no index, and is never the whole scene.
        self.is_prepared = False
        self._noticed = -1
        self._steps = 0  # spent on this index
        self._share: float = _FEWEST_STEPS
        self._job: Job[None] | None = None

    def prepare(self) -> Work[None]:
        if self.plain.is_behind():
            yield from self.plain.catch_up_in_slices()
            self.plain = self.plain.fork(self._shows, False, (yield from compacted(self.plain.mesh)))
        self.filtered = yield from self.plain.filtered_in_slices(self.plain.scene.usual_filter, False)
        self.graph = VisibilityGraph(self.filtered, False)
        corners, tiles = int(np.count_nonzero(self.filtered.role)), _tiles_in(self.plain.scene.level)
        self._share = max(_STEPS_A_CORNER * corners, _STEPS_A_TILE * tiles, _FEWEST_STEPS)
        self.is_prepared = True

    def is_outdated(self) -> bool:
        """Looks at the latest edits. If they have outdated the index, it is emptied and will be built again."""
        self.plain.is_behind()
        if self._noticed == self.plain.noticed or not self.is_prepared:
            return False
        self._noticed = self.plain.noticed
        self._lasting.intersection_update([key for key in self._lasting if key in self.plain.scene.obstacles])
        self.index.clear()
        self._steps = 0
        self._job = Job(_build(self.plain, self.index, self.graph))
        return True

    def is_whole_scene(self) -> bool:
        """Whether the scene has nothing that the plain floor lacks. `is_outdated` must be called first."""
        scene = self.plain.scene
        has_all = len(scene.obstacles) == len(self._lasting) and not scene.terrain
        return has_all and self.is_prepared and not self.plain.is_behind()

    def needs_successor(self) -> bool:
        """Whether it was never prepared, or lacks obstacles that have lasted."""
        return not self.is_prepared or not lasting_obstacles(self.plain.scene) <= self._lasting

    def has_had_its_share(self) -> bool:
        """Whether it has had all the work that a build spends at once, and has its landmarks but is not whole."""
        is_whole = self._job is None or self._job.done
        return not is_whole and self._steps >= self._share and self.index.landmarks is not None

    def improve(self, steps: int) -> int:
        """Works for about `steps` steps, and gives the number used."""
        if self._job is None or self._job.done:
            return 0
        try:
            used = max(self._job.advance(steps), 1)
        except BaseException:
            self._noticed = -1  # an interrupted job cannot go on
            self.is_outdated()
            raise
        self._steps += used
        return used


def _build(plain: EditedMesh, index: Index, graph: VisibilityGraph) -> Work[None]:
    """It is no method, because a job that held its owner would keep a dropped mesh in memory."""
    while used := plain.advance(STRIDE):
        yield used
    yield from build_index(index, graph)


def _tiles_in(level: Level) -> float:
    left, top, right, bottom = level.bounds
    width, height = level.tile_size or (math.inf, math.inf)
    return (right - left) / width * ((bottom - top) / height)


def lasting_obstacles(scene: Scene) -> set[int]:
    """The keys of those that are expected to stay. Doors never are."""
    return {patch.key for patch in scene.obstacles if patch.settles <= scene.frame and patch.door is None}
