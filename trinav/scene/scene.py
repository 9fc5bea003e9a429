"""Scene: a level and the edits made to it since, which all the meshes and grids of one world share."""

from __future__ import annotations

import itertools
import math
import weakref
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from .._core.lock import new_lock
from ..features import Link, unwatch_link, watch_link
from ..geometry.booleans import joined, weld_groups
from ..geometry.box_index import BoxIndex
from ..geometry.parts import Bounds, polygons_of
from ..geometry.polygon import Polygon, ShapeReader, polygon_of
from ..geometry.repair import least_width
from ..level import Level, as_level
from .query_filter import COVERED, PLAIN, QueryFilter

#: Fills the place of a kind that no terrain has any more. No name equals it.
_NO_KIND: Any = (None, 1.0)
#: Added to the key of terrain that only blocks sight, such as smoke. That puts it beneath all other terrain, so mud
#: in it stays slow, and it is no bridge over a river.
_BENEATH = -(2**62)
_LOG_LENGTH = 1024
#: An obstacle that has stood for this many frames is expected to stay. One that has moved needs longer.
_SETTLING, _SETTLING_AGAIN = 120, 1800


class Patch:
    """An area that is an obstacle, new floor or terrain. It never changes: a move makes a new one."""

    def __init__(
        self,
        key: int,
        polygon: Polygon,
        kind: int,
        owner: Any = None,
        door: str | None = None,
        blocks_sight: bool = True,
    ) -> None:
        #: Later patches have higher keys, but for `_BENEATH`. Where terrain overlaps, the highest shows.
        self.key = key
        self.polygon = polygon
        self.bounds = polygon.bounds
        #: The kind of ground that it makes.
        self.kind = kind
        #: A weak reference to the Obstacle, Door, TerrainArea or Terrain that the game holds.
        self.owner = owner
        #: Its name, if it is a closed door.
        self.door = door
        self.blocks_sight = blocks_sight
        #: For an obstacle: the scene's `frame` from which on it is expected to stay.
        self.settles = 0

    @property
    def shape(self) -> BaseGeometry:
        return self.polygon.geometry

    @property
    def goes_beneath(self) -> bool:
        """Whether it is terrain that older terrain covers."""
        return self.kind > PLAIN and self.key < 0


class Fixture(NamedTuple):
    """A one-way platform or a ladder."""

    key: int
    polygon: Polygon
    bounds: Bounds
    is_ladder: bool


class Edit(NamedTuple):
    """One change within `bounds`."""

    #: "block" and "unblock" add and remove an obstacle. "add terrain" and "remove terrain" add and remove terrain.
    #: "floor" makes an area walkable. "link" adds, removes or switches a link, and has no patch.
    #: "fixture" adds or removes a platform or a ladder. It has no patch either, since only side views heed those.
    kind: Literal["block", "unblock", "add terrain", "remove terrain", "floor", "link", "fixture"]
    bounds: Bounds
    patch: Patch | None = None
    link: Link | None = None


class Scene:
    """The floor is the level's, plus `floors`, less `obstacles`. What is built on it reads its log of edits."""

    def __init__(
        self,
        level: Level,
        before: Scene | None = None,
        links: Iterable[Link] | None = None,
        lock: Any = None,
        names: tuple[set[str], set[str]] | None = None,
    ) -> None:
        """With `before`, it takes over that scene's counts and floors. A world brings `links`, `lock` and `names`."""
        self.level = as_level(level)
        self.reader = ShapeReader(level.bounds)
        #: Closed doors are among the obstacles, and are in `closed_doors` too.
        self.obstacles = BoxIndex()
        self.closed_doors = BoxIndex()
        self.floors = BoxIndex()
        #: Every floor that was added, whole. `floors` has only what lies within `reach`.
        self.added_floors: list[Polygon] = []
        left, top, right, bottom = level.bounds
        size = max(right - left, bottom - top)
        #: The box in which there can be floor: the level, and its own size on every side.
        self.reach = (left - size, top - size, right + size, bottom + size)
        #: A box around all the floor that there is.
        self.floor_bounds = tuple(shapely.total_bounds([shapely.box(*level.bounds), level.walkable]).tolist())
        #: The level's own, and then what was added.
        self.terrain = BoxIndex()
        self.fixtures = BoxIndex()
        self.links = list(level.links if links is None else links)
        self.links_on = tuple([link for link in self.links if link.enabled])
        #: The name and the cost of each kind of terrain, from kind PLAIN + 1 on. An edit of terrain may change it.
        self.kinds: list[tuple[str, float]] = []
        #: Counts the edits, so that work in progress can tell that it is out of date.
        self.version: int = 0 if before is None else before.version + 1
        #: The latest edits. See `edits_since`.
        self._log: deque[Edit] = deque(maxlen=_LOG_LENGTH)
        #: Counts a world's updates.
        self.frame: int = 0 if before is None else before.frame
        #: Held during each edit, and during each query of anything that is built on the scene.
        self.lock: Any = new_lock() if lock is None else lock
        #: Where those that are built on it keep what they have in common.
        self.shared: weakref.WeakValueDictionary[Any, Any] = weakref.WeakValueDictionary()
        #: Every name that there has been, so that a filter stays valid when its terrain or door is removed.
        self.terrain_names, self.door_names = names or (set[str](), set[str]())
        #: For the level's own costs, with links and no keys.
        self.usual_filter = QueryFilter(self.terrain_names, self.door_names)
        self._switched: list[Link] | None = None
        self._kind_of: dict[tuple[str, float], int] = {}
        self._kind_uses: Counter[int] = Counter()
        self._keys: Iterator[int] = itertools.count(1) if before is None else before._keys
        shapes = [each.shape for each in level.removables]
        #: The level's removable obstacles, as they were at first.
        self.removables = [
            self.add_obstacle(
                plain or self.reader.read(each.shape, "a removable"), blocks_sight=each.blocks_sight
            )
            for each, plain in zip(level.removables, self.reader.of_areas(shapes), strict=True)
        ]
        for patch in self.removables:
            patch.settles = 0
        shapes = [each.shape for each in level.terrain]
        for terrain, plain in zip(level.terrain, self.reader.of_areas(shapes), strict=True):
            self.add_terrain(
                plain or polygon_of(terrain.shape), terrain.name, terrain.cost, terrain.blocks_sight
            )
        for is_ladder, shapes in (False, [*level.platforms]), (True, [*level.ladders]):
            for shape, plain in zip(shapes, self.reader.of_areas(shapes), strict=True):
                self.add_fixture(plain or polygon_of(shape), is_ladder)
        for polygon in () if before is None else before.added_floors:
            self.keep_floor(polygon)
        for link in self.links:
            watch_link(link, self)

    @classmethod
    def of(cls, source: Level | Scene) -> Scene:
        """A world's scene as it is, or a new one for a mesh or grid that stands alone."""
        return source if isinstance(source, Scene) else cls(source)

    def edits_since(self, version: int) -> list[Edit] | None:
        """Those that were made after that version, in order. None if that was too long ago."""
        count = self.version - version
        if count > len(self._log):
            return None
        return [self._log[len(self._log) - back] for back in range(count, 0, -1)]

    def patches_since(self, version: int) -> list[Patch] | None:
        """The patches that those edits added or removed."""
        edits = self.edits_since(version)
        return None if edits is None else [edit.patch for edit in edits if edit.patch is not None]

    def has(self, patch: Patch) -> bool:
        """Whether the patch is in the scene now."""
        return patch.kind == PLAIN or patch.key in (self.obstacles if patch.kind == COVERED else self.terrain)

    def is_near(self, bounds: Bounds) -> bool:
        """Whether a box meets `reach`. What lies beyond that has no effect on the floor."""
        left, top, right, bottom = self.reach
        return bounds[0] < right and bounds[1] < bottom and bounds[2] > left and bounds[3] > top

    def set_aside(self, patch: Patch) -> Patch:
        """Stands for a patch of an earlier scene that is not near. It is in no index, so it costs no work."""
        return Patch(next(self._keys), patch.polygon, patch.kind, patch.owner, None, patch.blocks_sight)

    def weights(self, query_filter: QueryFilter) -> tuple[float, ...]:
        """The cost of a pixel of each kind of ground, as the kinds are now: infinite where it cannot be walked."""
        costs = dict(query_filter.terrain)
        return (math.inf, math.inf, 1.0, *[costs.get(name, cost) for name, cost in self.kinds])

    def floor_within(self, bounds: Bounds | None = None) -> BaseGeometry:
        """The walkable ground inside `bounds`, or all of it, with no regard to obstacles."""
        if bounds is None:
            pieces = [self.level.walkable, *(patch.shape for patch in self.floors)]
        else:
            pieces = list(
                shapely.intersection(
                    [self.level.walkable, *(patch.shape for patch in self.floors.near(bounds))],
                    shapely.box(*bounds),
                )
            )
        pieces = [polygons_of(piece) for piece in pieces]
        if len(pieces) == 1:
            return pieces[0]
        # Floor that replaces a slanted wall meets the old floor only to within rounding, and must leave no seam.
        tolerance = least_width(self.level.bounds) / 4
        return joined(weld_groups([pieces], tolerance)[0])

    def add_obstacle(
        self,
        polygon: Polygon,
        owner: Any = None,
        door: str | None = None,
        blocks_sight: bool = True,
        has_moved: bool = False,
    ) -> Patch:
        with self.lock:
            patch = Patch(next(self._keys), polygon, COVERED, owner, door, blocks_sight)
            patch.settles = self.frame + (_SETTLING_AGAIN if has_moved else _SETTLING)
            self.obstacles.add(patch.key, patch)
            if door is not None:
                self.closed_doors.add(patch.key, patch)
            self._announce("block", patch.bounds, patch)
            return patch

    def remove_obstacle(self, patch: Patch) -> None:
        with self.lock:
            if patch.key not in self.obstacles:  # it was set aside
                return
            self.obstacles.pop(patch.key)
            if patch.door is not None:
                self.closed_doors.pop(patch.key)
            self._announce("unblock", patch.bounds, patch)

    def add_floor(self, polygon: Polygon) -> None:
        if not self._is_within_reach(polygon.bounds):
            size = self.level.bounds[0] - self.reach[0]
            raise ValueError(f"new floor must stay within {size:g} px, the level's own size, of the level")
        self.keep_floor(polygon)

    def keep_floor(self, polygon: Polygon) -> None:
        """Adds floor that may lie anywhere. Only the part within `reach` can be walked in this scene."""
        with self.lock:
            self.added_floors.append(polygon)
            if not self.is_near(polygon.bounds):
                return
            if not self._is_within_reach(polygon.bounds):
                part = polygons_of(shapely.intersection(polygon.geometry, shapely.box(*self.reach)))
                if part.is_empty:
                    return
                polygon = polygon_of(part)
            patch = Patch(next(self._keys), polygon, PLAIN)
            self.floors.add(patch.key, patch)
            old, new = self.floor_bounds, patch.bounds
            self.floor_bounds = (*map(min, old[:2], new[:2]), *map(max, old[2:], new[2:]))
            self._announce("floor", patch.bounds, patch)

    def add_terrain(self, polygon: Polygon, name: str, cost: float, blocks_sight: bool = False) -> Patch:
        with self.lock:
            key = next(self._keys) + (_BENEATH if blocks_sight and cost == 1 else 0)
            patch = Patch(key, polygon, self._take_kind(name, cost), blocks_sight=blocks_sight)
            self.terrain_names.add(name)
            self.terrain.add(patch.key, patch)
            self._announce("add terrain", patch.bounds, patch)
            return patch

    def remove_terrain(self, patch: Patch) -> None:
        with self.lock:
            if patch.key not in self.terrain:  # it was set aside
                return
            self.terrain.pop(patch.key)
            self._release_kind(patch.kind)
            self._announce("remove terrain", patch.bounds, patch)

    def add_fixture(self, polygon: Polygon, is_ladder: bool) -> Fixture:
        with self.lock:
            fixture = Fixture(next(self._keys), polygon, polygon.bounds, is_ladder)
            self.fixtures.add(fixture.key, fixture)
            self._announce("fixture", fixture.bounds, None)
            return fixture

    def remove_fixture(self, fixture: Fixture) -> None:
        with self.lock:
            self.fixtures.pop(fixture.key)
            self._announce("fixture", fixture.bounds, None)

    def add_link(self, link: Link) -> None:
        with self.lock:
            self.links.append(link)
            watch_link(link, self)
            self.link_switched(link)

    def remove_link(self, link: Link) -> None:
        """The link is switched off already."""
        with self.lock:
            self.links.remove(link)
            unwatch_link(link, self)
            self.link_switched(link)

    def link_switched(self, link: Link) -> None:
        with self.lock:
            if self._switched is None:
                self._announce_links([link])
            else:
                self._switched.append(link)

    @contextmanager
    def switching_links(self) -> Iterator[None]:
        """Takes in all the links that are added or switched meanwhile at once, as each time costs a pass over all."""
        switched: list[Link] = []
        self._switched = switched
        try:
            yield
        finally:
            self._switched = None
            self._announce_links(switched)

    def _announce_links(self, links: list[Link]) -> None:
        if links:
            self.links_on = tuple([each for each in self.links if each.enabled])
        for link in links:
            xs, ys = zip(link.a, link.b, strict=True)
            self._announce("link", (min(xs), min(ys), max(xs), max(ys)), None, link)

    def _is_within_reach(self, bounds: Bounds) -> bool:
        left, top, right, bottom = self.reach
        return bounds[0] >= left and bounds[1] >= top and bounds[2] <= right and bounds[3] <= bottom

    def _take_kind(self, name: str, cost: float) -> int:
        kind = self._kind_of.get((name, cost))
        if kind is None:
            has_gap = len(self._kind_of) < len(self.kinds)
            slot = self.kinds.index(_NO_KIND) if has_gap else len(self.kinds)
            self.kinds[slot : slot + 1] = [(name, cost)]
            kind = self._kind_of[name, cost] = PLAIN + 1 + slot
        self._kind_uses[kind] += 1
        return kind

    def _release_kind(self, kind: int) -> None:
        self._kind_uses[kind] -= 1
        if not self._kind_uses[kind]:
            del self._kind_of[self.kinds[kind - PLAIN - 1]]
            self.kinds[kind - PLAIN - 1] = _NO_KIND
            while self.kinds and self.kinds[len(self.kinds) - 1] is _NO_KIND:
                self.kinds.pop()

    def _announce(self, kind: Any, bounds: Bounds, patch: Patch | None, link: Link | None = None) -> None:
        self.version += 1
        edit = Edit(kind, bounds, patch, link)
        self._log.append(edit)
