"""FilteredGrid: a scene as cells, for one body size and one set of forbidden terrain, with any keys."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from ...geometry.polygon import Polygon
from ...scene.body_outline import BodyOutline
from ...scene.query_filter import PLAIN, QueryFilter
from ...scene.scene import Scene
from .backlog import Backlog
from .cell_layout import CellLayout
from .endpoints import Endpoints
from .islands import Islands
from .jump_table import JumpTable
from .links import Links
from .occupancy import Occupancy
from .raster import Raster
from .terrain_map import TerrainMap
from .way_out import WayOut

#: What sets one filtered grid apart: the names of the terrain that a filter forbids, and those of the forbidden
#: terrain that it allows.
Passage: TypeAlias = tuple[frozenset[str], frozenset[str]]

_MOST_WINDOWS = 4096


def passage_of(query_filter: QueryFilter, forbidden_names: set[str]) -> Passage:
    """Equal for filters that forbid the same ground. Terrain that its own cost forbids has one of `forbidden_names`."""
    barred, allowed = [], []
    for name, cost in query_filter.terrain:
        if cost == float("inf"):
            barred.append(name)
        elif name in forbidden_names:
            allowed.append(name)
    return frozenset(barred), frozenset(allowed)


class FilteredGrid:
    """The walls, terrain, jump table, islands and links. They follow the scene only when `catch_up` is called."""

    def __init__(
        self,
        scene: Scene,
        layout: CellLayout,
        outline: BodyOutline,
        diagonal: bool,
        passage: Passage,
    ) -> None:
        self.backlog = Backlog(scene)
        self.passage = passage
        self.layout = layout
        self.raster = Raster(layout)
        self.occupancy = Occupancy(self.raster, outline)
        self.walls = self.occupancy.walls
        self.terrain = TerrainMap(self.backlog.scene, self.occupancy, self.passage[0], self.passage[1])
        self.table = JumpTable(layout, self.occupancy.doors, self.terrain.kinds, diagonal)
        self.islands = Islands(self.table)
        self.ends = Endpoints(self.table, self.walls)
        self.links = Links(self.table, self.ends, self.islands, scene.closed_doors)
        self.way_out = WayOut(self.occupancy, self.table, self.ends)
        #: The latest windows in which moves have changed, and how many came before them.
        self.windows: list[tuple[int, int, int, int]] = []
        self.windows_dropped = 0

    def build(self, floor: Polygon) -> Iterator[int]:
        """This must run to its end before any other use. It pauses now and then, and gives the steps used.

        Edits that come meanwhile are left for `catch_up`.
        """
        yield from self.occupancy.lay(floor)
        self.backlog.take()
        terrain = [patch for patch in self.backlog.added if patch.kind > PLAIN]
        others = [patch for patch in self.backlog.added if patch.kind <= PLAIN]
        self.table.has_terrain = bool(terrain)
        yield from self.terrain.lay(terrain)
        for patch in others:
            if patch.kind == PLAIN:
                began = self.raster.work + self.walls.work
                self.occupancy.add_floor(patch.polygon)
                yield 8 + (self.raster.work + self.walls.work - began) // 12
            else:
                yield from self.occupancy.blocking(patch.key, patch.polygon, patch.door)
        self.occupancy.take_changes()
        yield from self.table.fill()
        yield from self.islands.refresh_all()
        self.raster.shrink()
        self.links.take_up(self.backlog.scene)
        self._refresh([])
        self.windows = []

    def catch_up(self) -> int:
        """Takes up all edits since the last call together, and gives the steps used."""
        if not self.backlog.take():
            return 0
        self.select(None)
        began = self.raster.work + self.walls.work
        self.links.place_again(self._take_up_patches())
        self.links.take_up(self.backlog.scene)
        windows = self.occupancy.take_changes()
        steps = self._refresh(windows)
        self.islands.refresh(windows)
        return 4 + (self.raster.work + self.walls.work - began) // 12 + steps

    def select(self, keys: QueryFilter | None) -> None:
        """Makes the walls, ends, islands and links answer for these keys. It costs nothing for each door."""
        if keys is not self.walls.keys:
            self.table.mark_doors()
            self.walls.select(keys)
            self.islands.keys = keys
            self.links.select(keys)
            if self.links.changed:
                self._refresh([])

    def _refresh(self, windows: list[tuple[int, int, int, int]]) -> int:
        """Brings the table up to date in these windows and where links have changed, and gives the steps used."""
        link_windows = []
        for cell in self.links.changed:
            column, row = cell % self.table.width, cell // self.table.width
            link_windows.append((column, row, column + 1, row + 1))
        self.links.changed = []
        for left, top, right, bottom in windows + link_windows:
            self.table.refresh(left, top, right, bottom)
        self.windows += windows + link_windows
        if len(self.windows) > _MOST_WINDOWS:
            self.windows_dropped += len(self.windows) - _MOST_WINDOWS // 2
            del self.windows[: len(self.windows) - _MOST_WINDOWS // 2]
        return 60 * len(windows) + 8 * len(link_windows)

    def _take_up_patches(self) -> list[tuple[float, float, float, float]]:
        """Gives the bounds of those that came or went."""
        backlog, occupancy = self.backlog, self.occupancy
        boxes, old_terrain, new_terrain = [], [], []
        for patch in backlog.added:
            boxes.append(patch.bounds)
            if patch.kind > PLAIN:
                new_terrain.append(patch)
            elif patch.kind == PLAIN:
                occupancy.add_floor(patch.polygon)
            else:
                occupancy.block(patch.key, patch.polygon, patch.door)
        # These come last, so that an obstacle that has moved within its cells changes none.
        for patch in backlog.removed:
            boxes.append(patch.bounds)
            if patch.kind > PLAIN:
                old_terrain.append(patch)
            else:
                occupancy.unblock(patch.key)
        if old_terrain or new_terrain:
            self.table.has_terrain = True
            self.terrain.take_up(old_terrain, new_terrain)
        return boxes
