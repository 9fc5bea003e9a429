"""FilteredGrid: a scene as cells, for one body size, one set of forbidden terrain and one set of keys."""

from __future__ import annotations

from typing import TypeAlias

from ...geometry.polygon import Polygon
from ...scene.query_filter import PLAIN, QueryFilter
from ...scene.scene import Scene
from .backlog import Backlog
from .endpoints import Endpoints
from .islands import Islands
from .jump_table import JumpTable
from .links import Links
from .occupancy import Occupancy
from .raster import Raster
from .terrain_map import TerrainMap

#: What sets one filtered grid apart: the names of the terrain that a filter forbids, those of the forbidden terrain
#: that it allows, and its keys.
Passage: TypeAlias = tuple[frozenset[str], frozenset[str], frozenset[str] | bool]

_MOST_WINDOWS = 4096


def passage_of(query_filter: QueryFilter, scene: Scene, forbidden_names: set[str]) -> Passage:
    """Equal for filters that meet the same walls. Terrain that its own cost forbids has one of `forbidden_names`."""
    barred, allowed = [], []
    for name, cost in query_filter.terrain:
        if cost == float("inf"):
            barred.append(name)
        elif name in forbidden_names:
            allowed.append(name)
    keys = True if query_filter.opens_all and scene.door_names else query_filter.opens
    return frozenset(barred), frozenset(allowed), keys


class FilteredGrid:
    """The walls, terrain, jump table, islands and links. They follow the scene only when `catch_up` is called."""

    def __init__(
        self,
        scene: Scene,
        raster: Raster,
        floor: Polygon,
        radius: float,
        diagonal: bool,
        passage: Passage,
    ) -> None:
        self.backlog = Backlog(scene)
        self.passage = passage
        self.raster = raster
        self.layout = self.raster.layout
        layout = self.layout
        # A body wider than the map fits nowhere, however much wider it is.
        radius = min(radius / layout.cell_size, min(layout.plane_width, layout.plane_height) / 2)
        self.occupancy = Occupancy(raster, floor, max(radius - 4 * layout.epsilon, 0.0))
        self.walls = self.occupancy.walls
        self.terrain = TerrainMap(self.backlog.scene, self.occupancy, self.passage[0], self.passage[1])
        self.table = JumpTable(layout, self.occupancy.flags, self.terrain.kinds, diagonal)
        self.islands = Islands(self.table)
        self.ends = Endpoints(self.table, self.walls, radius)
        self.links = Links(self.table, self.ends, self.islands)
        #: The latest windows in which moves have changed, and how many came before them.
        self.windows: list[tuple[int, int, int, int]] = []
        self.windows_dropped = 0
        self.backlog.take()
        self._take_up_patches()
        self.occupancy.take_changes()
        self.links.take_up(self.backlog.scene)
        self.links.changed = []
        self.table.refresh(1, 1, layout.width - 1, layout.height - 1)
        self.islands.refresh_all()
        self.raster.shrink()

    def catch_up(self) -> int:
        """Takes up all edits since the last call together, and gives the steps used."""
        if not self.backlog.take():
            return 0
        began = self.raster.work + self.walls.work
        self.links.place_again(self._take_up_patches())
        self.links.take_up(self.backlog.scene)
        windows = self.occupancy.take_changes()
        link_windows = []
        for cell in self.links.changed:
            column, row = cell % self.table.width, cell // self.table.width
            link_windows.append((column, row, column + 1, row + 1))
        self.links.changed = []
        for left, top, right, bottom in windows + link_windows:
            self.table.refresh(left, top, right, bottom)
        self.islands.refresh(windows)
        self.windows += windows + link_windows
        if len(self.windows) > _MOST_WINDOWS:
            self.windows_dropped += len(self.windows) - _MOST_WINDOWS // 2
            del self.windows[: len(self.windows) - _MOST_WINDOWS // 2]
        work = self.raster.work + self.walls.work - began
        return 4 + work // 12 + 60 * len(windows) + 8 * len(link_windows)

    def _take_up_patches(self) -> list[tuple[float, float, float, float]]:
        """Gives the bounds of those that came or went."""
        backlog, occupancy = self.backlog, self.occupancy
        boxes, old_terrain, new_terrain = [], [], []
        for patch in backlog.removed:
            boxes.append(patch.bounds)
            if patch.kind > PLAIN:
                old_terrain.append(patch)
            else:
                occupancy.unblock(patch.key)
        for patch in backlog.added:
            boxes.append(patch.bounds)
            if patch.kind > PLAIN:
                new_terrain.append(patch)
            elif patch.kind == PLAIN:
                occupancy.add_floor(patch.polygon)
            elif not self._opens(patch.door):
                occupancy.block(patch.key, patch.polygon, occupancy.clearance)
        if old_terrain or new_terrain:
            self.table.has_terrain = True
            self.terrain.take_up(old_terrain, new_terrain)
        return boxes

    def _opens(self, door: str | None) -> bool:
        keys = self.passage[2]
        return door is not None and (keys if isinstance(keys, bool) else door in keys)
