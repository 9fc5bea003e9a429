"""EditedMesh: the triangles for one body, with some of a scene's patches, painted when they are next needed.

An edit costs a mesh nothing until then, and one that is undone before then costs nothing at all.
"""

from __future__ import annotations

import weakref
from collections import OrderedDict
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ..._core.arguments import Point
from ..._core.compiled import allow_interrupt
from ..._core.job import STRIDE, Work
from ..._core.stack import IndexSet
from ...geometry.boxes import holds, overlap, padded
from ...geometry.parts import Bounds
from ...geometry.polygon import Polygon
from ...scene import query_filter as kinds
from ...scene.body_outline import BodyOutline, as_outline
from ...scene.query_filter import QueryFilter
from ...scene.scene import Patch, Scene
from ..data.codes import ROCK
from ..data.filtered_mesh import FilteredMesh
from ..data.lattice import Array
from ..data.triangulation import Triangulation
from .excerpt import excerpt
from .painter import Painter
from .patch_painter import PatchPainter
from .wall_lines import WallLines

COVERED, PLAIN = kinds.COVERED, kinds.PLAIN
#: An excerpt reaches this many radii beyond its box, for the margins of what lies there and for points that are
#: moved onto the floor; and this many lattice units more, for rounding.
_PAD_RADII, _PAD_UNITS = 6.0, 1024.0
_NO_RIM = np.empty(0, np.intp)


class EditedMesh:
    """It shows all new floor, and the obstacles and perhaps the terrain for which `shows` is true (all, for None)."""

    def __init__(
        self,
        scene: Scene,
        mesh: Triangulation,
        margin: BodyOutline | float,
        shows: Callable[[Patch], bool] | None,
        has_terrain: bool,
        painted: dict[int, Patch] | None = None,
    ) -> None:
        """Without `painted`, the mesh is the level's own floor, and its margins are still to be painted."""
        self.scene = scene
        self.mesh = mesh.copy()  # the two share their arrays until the first edit
        #: The level's own floor.
        self.base = mesh
        #: What walls, obstacles and forbidden terrain are grown by.
        self.margin = as_outline(margin)
        #: Whether its filtered meshes take all ground that can be walked to cost 1. Set it before making any.
        self.is_flat = False
        #: If it is an excerpt: the box in which it is right, and the half-edges of its source that it was cut along.
        self.box: Bounds | None = None
        self.rim: Array = _NO_RIM
        #: Counts the patches that it has found it must add or remove.
        self.noticed = 0
        self._shows = shows
        self._has_terrain = has_terrain
        self._painted = {} if painted is None else dict(painted)
        self._patches = PatchPainter(scene, self.mesh, self.margin, self._painted)
        self._walls = WallLines(mesh, ROCK) if painted is None and self.margin.radius > 0.0 else None
        self._patches.painter.gain = 0 if self._walls is None else int(np.count_nonzero(mesh.kind))
        self._version = -1
        self._removals: dict[int, Patch] = {}
        self._additions: dict[int, Patch] = {}
        self._old_terrain: dict[int, Patch] = {}
        self._new_terrain: OrderedDict[int, Patch] = OrderedDict()
        self._filtered: dict[object, tuple[weakref.ref[FilteredMesh], QueryFilter | None]] = {}
        self._trials: dict[int, Patch] = {}
        self._trial_key = 0  # they count down, as the scene's count up
        self._journals: dict[object, list[tuple[Array, Array]]] = {}  # for the copies that are being made

    def fork(
        self, shows: Callable[[Patch], bool] | None, has_terrain: bool, equal: Triangulation | None = None
    ) -> EditedMesh:
        """Another that begins from this one as it is, or from a mesh `equal` to that. It must have its margins."""
        other = EditedMesh(self.scene, equal or self.mesh, self.margin, shows, has_terrain, self._painted)
        other.base = self.base
        other._patches.bans = self._patches.bans
        other._patches.unfinished, other._patches.next_ring = (
            self._patches.unfinished,
            self._patches.next_ring,
        )
        return other

    def fork_in_slices(self, shows: Callable[[Patch], bool] | None) -> Work[EditedMesh]:
        """A fork with terrain that has its own arrays already, so that neither of the two must copy them to edit."""
        yield from self.catch_up_in_slices()
        copy = yield from self._copy_in_slices()
        return self.fork(shows, True, copy)

    def ready_for_edits(self) -> Work[None]:
        """Gives it arrays of its own, with room to grow, which its first edit would otherwise make at once.

        It must have its margins.
        """
        self._patches.painter = Painter(self.mesh)  # the last one has scratch for the whole mesh
        if not self.mesh.has_own_arrays():
            self.mesh.take_arrays((yield from self._copy_in_slices()))

    def fork_within(self, shows: Callable[[Patch], bool] | None, box: Bounds | None) -> EditedMesh:
        """An *excerpt*: a fork that is right only within the box, until the next edit. For None, a whole one."""
        self.catch_up()
        if box is None:
            return self.fork(shows, True)
        scene, limits = self.scene, padded(box, _PAD_RADII * self.margin.radius + _PAD_UNITS * self.mesh.unit)
        mesh, rim = excerpt(self.mesh, padded(limits, _PAD_UNITS * self.mesh.unit))
        other = self.fork(shows, True, mesh)
        other.box, other.rim, other._version = box, rim, scene.version
        other._patches.limits = overlap(limits, other._patches.limits)
        for patch in scene.terrain.near(limits) + scene.obstacles.near(limits):
            other._notice(patch)
        return other

    def holds(self, box: Bounds | None) -> bool:
        """Whether it is right within that box or, for None, everywhere."""
        return self.box is None or (
            box is not None and self._version == self.scene.version and holds(self.box, box)
        )

    def set_bans(self, bans: dict[str, bool]) -> None:
        """Has a new fork paint margins round other terrain. `bans` says for some names whether they are forbidden."""
        self._patches.set_bans(bans)

    def bans(self) -> dict[str, bool]:
        return self._patches.bans

    def covers(self, patch: Patch, point: Point) -> bool:
        """Whether a body at the point overlaps the patch."""
        return self._patches.covers(patch, point)

    def filtered(
        self, query_filter: QueryFilter | None, follows: bool = True, is_sliced: bool = False
    ) -> FilteredMesh:
        """The mesh at a filter's terrain costs or, for None, with only the rock in the way.

        It is refreshed along with this one, for as long as something holds it. If it `follows`, its own
        `catch_up` brings both up to date. `is_sliced` is as for a new FilteredMesh.
        """
        self.catch_up()
        key = None if query_filter is None else query_filter.terrain
        filtered = self._filtered[key][0]() if key in self._filtered else None
        if filtered is None:
            self._filtered.pop(key, None)  # so that it comes after the one whose arrays it shares
            filtered = FilteredMesh(self.mesh, self._weights(query_filter), True, self._followers())
            filtered.source = self
            filtered.shown = self._version
            self._filtered[key] = weakref.ref(filtered), query_filter
        filtered.scene = self.scene if follows else None
        if not is_sliced:
            filtered.classify_rest()
        return filtered

    def filtered_in_slices(self, query_filter: QueryFilter, follows: bool) -> Work[FilteredMesh]:
        """What `filtered` gives, ready for a search."""
        yield from self.catch_up_in_slices()
        filtered = self.filtered(query_filter, follows, True)
        while used := filtered.advance(STRIDE):
            yield used
        yield from filtered.number_in_slices()
        return filtered

    def show(self, shows: Callable[[Patch], bool] | None, obstacles: Iterable[Patch]) -> None:
        """Takes another `shows`, which differs from the last only for those obstacles."""
        self._shows = shows
        for patch in obstacles:
            self._notice(patch)
        for filtered in self._followers():
            filtered.shown = -1

    def try_obstacles(self, polygons: list[Polygon], has_margins: bool) -> None:
        """Shows obstacles that are not in the scene, in place of the last such ones."""
        old, self._trials = self._trials, {}
        for polygon in polygons:
            self._trial_key -= 1
            self._trials[self._trial_key] = Patch(self._trial_key, polygon, COVERED)
        self._patches.ungrown = set(() if has_margins else self._trials)
        self.show(self._shows, [*old.values(), *self._trials.values()])

    def is_behind(self) -> bool:
        """Looks at the scene's latest edits, and says whether anything is left to paint."""
        scene = self.scene
        if self._version != scene.version:
            patches = None if self._version < 0 else scene.patches_since(self._version)
            if patches is None:
                waiting = [*self._additions.values(), *self._new_terrain.values()]
                patches = [*waiting, *self._painted.values(), *scene.floors, *scene.terrain, *scene.obstacles]
            for patch in patches:
                self._notice(patch)
            self._version = scene.version
        return self._lacks_margins() or bool(
            self._removals or self._additions or self._old_terrain or self._new_terrain
        )

    def backlog(self) -> int:
        """How many patches are left to paint."""
        self.is_behind()
        return len(self._removals) + len(self._additions) + len(self._old_terrain) + len(self._new_terrain)

    def catch_up(self) -> None:
        while self.advance(100_000) >= 100_000:
            allow_interrupt()

    def catch_up_in_slices(self) -> Work[None]:
        """A slice also paints twice as many patches as have come since the last, so it gains on any stream of edits."""
        used = self.advance(STRIDE)
        while self.is_behind():
            left = self.backlog()
            yield used
            used = 0
            target = max(2 * left - self.backlog(), 0)
            while not self._lacks_margins() and self.backlog() > target:
                used += self.advance(1)
            used += self.advance(STRIDE)

    def advance(self, steps: int) -> int:
        """Paints for about that many steps, and gives the number used. That is less once nothing is left."""
        is_behind = self.is_behind()
        followers = self._followers()
        used = self._paint(steps, followers) if is_behind else 0
        if used < steps:
            for filtered in followers:
                filtered.shown = self._version
        return used

    def _copy_in_slices(self) -> Work[Triangulation]:
        key = object()
        try:
            return (yield from self.mesh.copy_in_slices(self._journals.setdefault(key, [])))
        finally:
            del self._journals[key]

    def _lacks_margins(self) -> bool:
        return self._walls is not None or self._patches.is_banning() or self._patches.unfinished is not None

    def _should_show(self, patch: Patch) -> bool:
        return self.scene.has(patch) and (self._shows is None or self._shows(patch))

    def _notice(self, patch: Patch) -> None:
        if patch.kind == COVERED:
            is_wanted = patch.key in self._trials or self._should_show(patch)
        else:
            is_wanted = patch.kind == PLAIN or (self._has_terrain and self._should_show(patch))
        is_painted = patch.key in self._painted
        waiting: Any = self._removals if is_painted else self._additions
        if patch.kind > PLAIN:
            waiting = self._old_terrain if is_painted else self._new_terrain
        if is_wanted == is_painted:
            waiting.pop(patch.key, None)
        elif patch.key not in waiting:
            waiting[patch.key] = patch
            self.noticed += 1

    def _paint(self, steps: int, followers: list[FilteredMesh]) -> int:
        patches = self._patches
        used = 0
        while patches.is_banning() and used < steps:
            used += patches.ban_more()
            used += self._finish(followers)
        while self._walls is not None and used < steps:
            if patches.painter.gain > 0 and self._walls.read_more():  # a huge radius soon leaves no floor
                patches.add_margins(self._walls)
                used += self._finish(followers)
            else:
                self._walls = None
        used += self._paint_unfinished(steps - used, followers)
        # New terrain may take the number of a kind that is gone, so the old weights hold until all that is wiped.
        while self._old_terrain and used < steps:
            patches.remove(self._old_terrain.popitem()[1])
            if not self._old_terrain:
                self._weigh_anew()
            used += self._finish(followers)
        if self._new_terrain and used < steps:
            self._weigh_anew()
        while self._new_terrain and used < steps:
            patches.add(self._new_terrain.popitem(False)[1])
            used += self._finish(followers)
            used += self._paint_unfinished(steps - used, followers)
        while self._removals and used < steps:
            patches.remove(self._removals.popitem()[1])
            used += self._finish(followers)
        while self._additions and used < steps:
            patches.add(self._additions.popitem()[1])
            used += self._finish(followers)
        return used

    def _paint_unfinished(self, steps: int, followers: list[FilteredMesh]) -> int:
        used = 0
        if self._patches.unfinished is not None and not self.scene.has(self._patches.unfinished):
            self._patches.unfinished = None  # its kind may be gone, and it is to be wiped anyway
        while self._patches.unfinished is not None and used < steps:
            self._patches.paint_parts(self._patches.unfinished)
            used += self._finish(followers)
        return used

    def _weigh_anew(self) -> None:
        for reference, query_filter in self._filtered.values():
            if (filtered := reference()) is not None:
                filtered.set_weights(self._weights(query_filter))

    def _finish(self, followers: list[FilteredMesh]) -> int:
        """Passes on what has been painted, and gives the steps that all of it took."""
        painter = self._patches.painter
        painter.finish()
        for filtered in followers:
            filtered.refresh(painter.triangles, painter.vertices, painter.box)
        for journal in self._journals.values():
            journal.append((_listed(painter.triangles), _listed(painter.vertices)))
        used = 8 + painter.triangles.size * (2 + len(followers) // 2)
        painter.forget()
        return used

    def _followers(self) -> list[FilteredMesh]:
        followers = []
        for key in list(self._filtered):
            filtered = self._filtered[key][0]()
            if filtered is None:
                del self._filtered[key]
            else:
                followers.append(filtered)
        return followers

    def _weights(self, query_filter: QueryFilter | None) -> tuple[float, ...]:
        if query_filter is None:
            return (float("inf"), *[1.0] * (PLAIN + len(self.scene.kinds)))
        if not self._has_terrain:
            return (float("inf"), float("inf"), 1.0)
        weights: tuple[float, ...] = self.scene.weights(query_filter)
        return tuple([1.0 if each < float("inf") else each for each in weights]) if self.is_flat else weights


def _listed(numbers: IndexSet) -> Array:
    return np.array(numbers.items[: numbers.size])
