"""Floors: the edited meshes of one body outline, for filters that see another floor than the usual one does.

Each set of forbidden terrains has a mesh, because the margins differ. A set of keys has none. Away from its own
closed doors it sees what a filter without keys does, and near them it borrows a mesh whose doors are painted to suit.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from .._core.job import Work
from .._core.lru import keep
from ..geometry.boxes import area_of, holds, padded, united
from ..geometry.parts import Bounds
from ..path import Path
from ..scene.query_filter import PLAIN, QueryFilter
from ..scene.scene import Patch
from .build.edited_mesh import EditedMesh
from .data import codes
from .data.filtered_mesh import FilteredMesh
from .query.move_along_surface import SurfaceMover, passes_near

#: (name, whether it is forbidden) for each terrain that a filter treats otherwise than the scene does.
Bans: TypeAlias = frozenset[tuple[str, bool]]

#: Meshes for movers with keys are kept for this many sets of terrain costs.
_MOST_DOORWAYS = 8
#: In lattice units: more than rounding moves a door's margin.
_ROUNDING = 256
#: An excerpt has about this many triangles at least, which take as long as making the smallest. One for more than
#: this share of the level saves too little.
_LEAST_EXCERPT, _MOST_EXCERPT = 300, 0.2
EVERYWHERE = (-math.inf, -math.inf, math.inf, math.inf)


class Floors:
    """The caller holds the scene's lock."""

    def __init__(self, live: EditedMesh, bare: EditedMesh) -> None:
        #: With all terrain and obstacles, for the usual filter; and the same without margins.
        self.live = live
        self.bare = bare
        self.scene = live.scene
        #: How far a patch's margin reaches beyond its box, at most.
        self.reach: float = 1.5 * live.margin.radius + _ROUNDING * live.mesh.lattice.unit
        #: Where `WayOut` keeps the meshes that it makes.
        self.clearings: dict[object, Any] = {}
        self._edited: WeakValueDictionary[object, EditedMesh] = WeakValueDictionary()
        self._movers: WeakValueDictionary[object, SurfaceMover] = WeakValueDictionary()
        self._doorways: dict[object, _Doorways] = {}
        self._stock: tuple[object, FilteredMesh] | None = None  # what `stock_up` made, and for what
        self._closed: dict[str | None, list[Patch]] = {}
        # The scene's version when `_closed` was last brought up to date, and the time before that; what happened in
        # between; and the last version at which a door or terrain was found to have changed.
        self._version = self._before = self._last_change = -1
        self._swung: set[str | None] = set()
        self._has_new_terrain = False

    def bans(self, query_filter: QueryFilter) -> Bans:
        """It holds until the next edit."""
        if not (query_filter.terrain and self.live.margin.radius):
            return frozenset()
        costs = dict(query_filter.terrain)
        return frozenset(
            (name, cost < math.inf)
            for name, cost in self.scene.kinds
            if (costs.get(name, cost) < math.inf) != (cost < math.inf)
        )

    def closed_doors(self, names: frozenset[str]) -> list[Patch]:
        """Those with these names, oldest first."""
        self._catch_up()
        doors = [patch for name in names for patch in self._closed.get(name, ())]
        return sorted(doors, key=lambda patch: patch.key)

    def opens_any(self, query_filter: QueryFilter) -> bool:
        """Whether it names a door that is closed."""
        self._catch_up()
        return not self._closed.keys().isdisjoint(query_filter.opens)

    def has_changed(self, query_filter: QueryFilter, version: int) -> bool:
        """Whether its bans or its closed doors may differ from those at that version of the scene."""
        self._catch_up()
        if version != self._before:
            return self._last_change > version
        return self._has_new_terrain or not query_filter.opens.isdisjoint(self._swung)

    def keyless(self, query_filter: QueryFilter) -> FilteredMesh:
        """The shared mesh for a filter, as if that named no doors. It follows edits for as long as its bans hold."""
        if (edited := self.edited(query_filter)) is not None:
            return edited.filtered(query_filter)
        filtered = self.fork(query_filter.without_keys())
        self._edited[self.bans(query_filter), query_filter.opens_all] = filtered.source
        return filtered

    def edited(self, query_filter: QueryFilter) -> EditedMesh | None:
        """The one that `keyless` filters, if that needs no fork. It lasts as long as something holds it."""
        key = self.bans(query_filter), query_filter.opens_all
        return self._edited.get(key) if any(key) else self.live

    def fork(
        self, query_filter: QueryFilter, box: Bounds | None = None, follows: bool = True
    ) -> FilteredMesh:
        """A mesh of the caller's own, for that filter: an excerpt for a box, or else a whole one."""
        if box is None and self.has_stock(query_filter) and self._stock is not None:
            stock, self._stock = self._stock[1], None
            fork: EditedMesh = stock.source
            fork.show(stopping(query_filter), self.scene.closed_doors)
            return fork.filtered(query_filter, follows)
        bans = self.bans(query_filter)
        source = self._edited.get((bans, False), self.live)
        fork = source.fork_within(stopping(query_filter), box)
        fork.set_bans(dict(bans))
        return fork.filtered(query_filter, follows)

    def bare_within(self, box: Bounds | None) -> EditedMesh:
        """A fork of `bare`, with all that a body within the box can touch once it has been moved onto the floor."""
        return self.bare.fork_within(None, box and padded(box, 4.0 * self.reach))

    def is_large(self) -> bool:
        """Whether a whole fork takes too long to make within a frame."""
        return len(self.live.mesh.kind) > codes.LARGE_MESH

    def window(self, box: Bounds) -> Bounds | None:
        """The box for an excerpt that holds that one; or None where a whole fork is the better."""
        area = area_of(self.scene.floor_bounds)
        if not self.is_large() or area_of(box) > _MOST_EXCERPT * area:
            return None
        side = math.sqrt(area * _LEAST_EXCERPT / len(self.live.mesh.kind))
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        return united(padded(box, self.reach), padded((x, y, x, y), side / 2))

    def wider(self, window: Bounds, needed: Bounds) -> Bounds:
        """The box to try next, after an answer that depended on more than the window. More may give a better one."""
        most = padded(window, 0.75 * max(window[2] - window[0], window[3] - window[1]))
        return united(padded(window, self.reach), needed) if holds(most, needed) else most

    def has_doorways(self, query_filter: QueryFilter) -> bool:
        """Whether the filter's movers need no fork at its doors."""
        return not query_filter.opens or (query_filter.terrain, self.bans(query_filter)) in self._doorways

    def has_stock(self, query_filter: QueryFilter) -> bool:
        """Whether the next whole `fork` for it is ready."""
        return self._stock is not None and self._stock[0] == self.key(query_filter)

    def stock_up(self, query_filter: QueryFilter) -> Work[None]:
        """Makes that so."""
        if not self.has_stock(query_filter):
            source = self._edited.get((self.bans(query_filter), False), self.live)
            fork = yield from source.fork_in_slices(stopping(query_filter.without_keys()))
            yield from fork.catch_up_in_slices()
            key = self.key(query_filter)
            fork.set_bans(dict(self.bans(query_filter)))
            self._stock = key, (yield from fork.filtered_in_slices(query_filter, True))

    def key(self, query_filter: QueryFilter) -> object:
        """Equal for filters that see the same floor at the same costs, but for the doors that they name."""
        return query_filter.terrain, self.bans(query_filter), query_filter.opens_all

    def filtered(self, query_filter: QueryFilter) -> FilteredMesh:
        """The whole floor under a filter. It holds until the next call on this object or on one of its movers."""
        if not self.opens_any(query_filter):
            return self.keyless(query_filter)
        filtered = self.through_doors(query_filter, self.scene.closed_doors).filtered
        filtered.catch_up()
        return filtered

    def mover(self, query_filter: QueryFilter) -> SurfaceMover:
        """A new mover, which follows every edit."""
        is_usual = query_filter.key == self.scene.usual_filter.key
        return SurfaceMover(self.keyless(query_filter), None if is_usual else _Choice(self, query_filter))

    def allows(self, query_filter: QueryFilter, path: Path | None) -> bool:
        """Whether a path reaches its goal, and can be walked under the filter."""
        if path is None or not path.complete or path.links:
            return False
        mover = self.mover(query_filter)
        for a, b in pairwise(path._found):
            if mover.cost(-1, *a, *b) == math.inf:
                return False
            mover.slide(-1, *b, *b)
            if (mover.x, mover.y) != b:  # a door touches the corner, and shuts the way round it
                return False
        return True

    def keyless_mover(self, query_filter: QueryFilter) -> SurfaceMover:
        key = self.key(query_filter)
        mover = self._movers.get(key)
        if mover is None:
            mover = self._movers[key] = SurfaceMover(self.keyless(query_filter))
        return mover

    def through_doors(self, query_filter: QueryFilter, doors: Iterable[Patch]) -> SurfaceMover:
        """A shared mover, on whose mesh those doors are as the filter sees them."""
        key = query_filter.terrain, self.bans(query_filter)
        doorways = self._doorways.get(key)
        if doorways is None:
            doorways = _Doorways(self.fork(query_filter.without_keys()))
        keep(self._doorways, key, doorways, _MOST_DOORWAYS)
        doorways.suit(query_filter, doors)
        return doorways.mover

    def _catch_up(self) -> None:
        scene = self.scene
        if self._version == scene.version:
            return
        patches = scene.patches_since(self._version) if self._version >= 0 else None
        self._swung = {patch.door for patch in patches or () if patch.door is not None}
        self._has_new_terrain = patches is None or any(patch.kind > PLAIN for patch in patches)
        if self._swung or self._has_new_terrain:
            self._last_change = scene.version
        if self._swung or patches is None:
            self._closed = {}
            for patch in scene.closed_doors:
                self._closed.setdefault(patch.door, []).append(patch)
        self._before, self._version = self._version, scene.version


def stopping(query_filter: QueryFilter) -> Callable[[Patch], bool]:
    """Says which patches a filter's mesh shows."""
    return lambda patch: not query_filter.passes(patch.door)


class _Doorways:
    """A mesh that leaves out some closed doors. Each stays as it is until a mover near it needs otherwise."""

    def __init__(self, filtered: FilteredMesh) -> None:
        self.mover = SurfaceMover(filtered)
        self._edited: EditedMesh = filtered.source
        self._open: set[int] = set()

    def suit(self, query_filter: QueryFilter, doors: Iterable[Patch]) -> None:
        wrong = [door for door in doors if query_filter.passes(door.door) != (door.key in self._open)]
        if wrong:
            closed = self._edited.scene.closed_doors
            self._open = {key for key in self._open if key in closed} ^ {door.key for door in wrong}
            self._edited.show(partial(_is_not_among, self._open), wrong)


def _is_not_among(keys: set[int], patch: Patch) -> bool:
    return patch.key not in keys


class _Choice:
    """The `FloorChoice` of one filter."""

    def __init__(self, floors: Floors, query_filter: QueryFilter) -> None:
        self._floors = floors
        self._filter = query_filter
        self._chosen: tuple[SurfaceMover, list[Bounds]] | None = None
        self._version = -1

    def away_from_doors(self) -> tuple[SurfaceMover, list[Bounds]]:
        floors = self._floors
        if self._chosen is None or floors.has_changed(self._filter, self._version):
            boxes = [padded(door.bounds, floors.reach) for door in floors.closed_doors(self._filter.opens)]
            self._chosen = floors.keyless_mover(self._filter), boxes
        self._version = floors.scene.version
        return self._chosen

    def along(self, ax: float, ay: float, bx: float, by: float, reach: float) -> SurfaceMover:
        floors = self._floors
        reach += floors.reach
        near = floors.scene.closed_doors.near(
            padded((min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)), reach)
        )
        doors = [door for door in near if passes_near(door.bounds, ax, ay, bx, by, reach)]
        return floors.through_doors(self._filter, doors)
