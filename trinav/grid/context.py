"""GridContext: what the searches of one grid share, which is its filtered grids, move costs and scratch memory."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import shapely
from numpy.typing import NDArray

from .._core.compiled import allow_interrupt
from .._core.lru import keep
from ..geometry.polygon import Polygon, polygon_of
from ..geometry.tiling import Tiling
from ..scene.body_outline import BodyOutline
from ..scene.query_filter import PLAIN, QueryFilter, as_filter
from ..scene.scene import Patch, Scene
from .cells.cell_layout import CellLayout
from .cells.extent import is_upright, tiling_for
from .cells.filtered_grid import FilteredGrid, Passage, passage_of
from .cells.raster import Raster
from .field_of_view import Sight
from .search.astar_jps import GridAStar
from .search.costs import MoveCosts
from .search.landmarks import Landmarks
from .search.move_rules import MoveRules
from .search.route import Trail

# How many of each are kept. The one that was used longest ago makes way.
_MOST_MOVE_COSTS = 1024
_MOST_FILTERED = 8
_MOST_LANDMARKS = 4
_MOST_FLOODS = 4
_MOST_SPARES = 4
# A grid of up to this many cells claims its first scratch memory when it is built.
_MOST_CLAIMED = 4_000_000
# Landmarks take 4 bytes a cell each. A grid of up to this many cells may have them from the start.
_MOST_LANDMARK_CELLS = 1_100_000
# A map with no terrain and no links has landmarks if it has at least this many walls to an open cell.
_CLUTTER = 0.15
# A query spends up to this many steps on mending landmarks before it searches without them.
_MENDING = 400
# Landmarks save a search nothing if it takes fewer steps than this.
_LONG_SEARCH = 200
# A plain map that is not cluttered gets them after this many steps of long searches for each open cell, until an edit.
_EARNING = 2
# A grid of up to this many cells is built at once even in play, which takes a millisecond or two.
_FEW_CELLS = 132 * 132
_USUAL: Passage = (frozenset(), frozenset())
_ALL_STEPS = 1 << 60


class Flood:
    """Dijkstra's search outward from one goal, which serves every start that it has covered.

    It costs far more than one search, so it begins only once separate searches have `spent` as much.
    """

    def __init__(self) -> None:
        self.spent = 0
        self.astar: GridAStar | None = None


class GridContext:
    """Builds each part when it is first asked for, and brings it up to date with the edits when it is asked again."""

    def __init__(
        self,
        scene: Scene,
        cell_size: float | None,
        outline: BodyOutline,
        diagonal: bool,
        costs: tuple[float, float] | None,
        entry_costs: bool,
    ) -> None:
        self.scene = scene
        self.lock = scene.lock
        self.outline = outline
        self.costs = costs
        self.entry_costs = entry_costs
        self.usual_filter = scene.usual_filter
        self.all_keys = as_filter(self.usual_filter, None, True, True)
        self.trail = Trail()
        self.floor: Polygon | None = None
        #: The steps spent on catching up, which the search that asked then counts as its own.
        self.work = 0
        tiling, size = tiling_for(scene.level, cell_size)
        self._lay_out(tiling, size)
        self.diagonal = diagonal or self.layout.is_hexagonal
        self.rules = MoveRules(self.layout, self.diagonal, costs, entry_costs)
        #: The names that terrain has had which its own cost forbade.
        self.forbidden_names = {name for name, cost in scene.kinds if cost == float("inf")}
        self.has_floors = bool(len(scene.floors))
        self.version = scene.version
        self.is_cluttered = False
        #: The steps that long searches on plain floor have used since the last edit.
        self.calm_steps = 0
        self._start_over()
        if not scene.frame or self.layout.count <= _FEW_CELLS:
            usual = self.move_costs(self.usual_filter)
            # They take many times as long as all the rest, so in the middle of a game the searches pay for them.
            if self.layout.count <= _MOST_LANDMARK_CELLS and not scene.frame and self._landmark_count(usual):
                while self.pay_for_landmarks(usual, 1_000_000):
                    allow_interrupt()

    def _lay_out(self, tiling: Tiling, cell_size: float) -> None:
        corners, size = self._floor_corners(tiling), self.outline.size
        #: The plain tiles, and the places for the body, which differ if it is a box.
        self.tiles = CellLayout(tiling, cell_size, corners)
        self.layout = self.tiles if size is None else CellLayout(tiling, cell_size, corners, size)

    def _start_over(self) -> None:
        self.filtered_grids: dict[Passage, FilteredGrid] = {}
        self.priced: dict[object, MoveCosts] = {}
        #: For the level's own terrain costs. They are always kept.
        self.usual: MoveCosts | None = None
        self.closed: MoveCosts | None = None
        self.seeing: Sight | None = None
        self.landmarks: dict[MoveCosts, Landmarks] = {}
        self.floods: dict[tuple[MoveCosts, int, bool], Flood] = {}
        # In play, to claim the scratch memory would make a frame late.
        claims = self.layout.count <= _MOST_CLAIMED and not self.scene.frame
        self.spares = [GridAStar(self.layout, True)] if claims else []
        #: The filtered grid that is being built, and the rest of that work.
        self.unbuilt: FilteredGrid | None = None
        self.building: Iterator[int] = iter(())
        self.is_broken = False

    def lacks(self, query_filter: QueryFilter) -> bool:
        """Whether `move_costs` would first have to build tables that are too large for one frame."""
        if self.current_layout().count <= _FEW_CELLS:
            return False
        if self.usual is None:
            return True
        return bool(query_filter.terrain) and not self._has(passage_of(query_filter, self.forbidden_names))

    def prepare(self, steps: int, query_filter: QueryFilter | None = None) -> int:
        """Works on what it `lacks` for about that many steps, and gives those used. Any use does the rest."""
        query_filter = query_filter or self.usual_filter
        with self.lock:
            if not self.lacks(query_filter):
                return 0
            self.is_broken = True
            used = self._build(passage_of(query_filter, self.forbidden_names), steps)
            self.is_broken = False
            return max(used, 1)

    def closed_costs(self) -> MoveCosts:
        """Of a grid with no open cell, which serves those who wait for the real one."""
        layout = self.current_layout()
        if self.closed is None:
            filtered = FilteredGrid(self.scene, layout, self.outline, self.diagonal, _USUAL)
            self.closed = MoveCosts(filtered, self.rules, (), None)
        return self.closed

    def _has(self, passage: Passage) -> bool:
        return self.usual is not None and (passage == _USUAL or passage in self.filtered_grids)

    def _build(self, passage: Passage, steps: int) -> int:
        """Builds one filtered grid at a time, and the usual one first, until it has this one."""
        used: int = 0
        while used < steps and not self._has(passage):
            if self.floor is None:
                used += len(self._floor().xy) // 16
            elif self.unbuilt is None:
                wanted = _USUAL if self.usual is None else passage
                self.unbuilt = FilteredGrid(self.scene, self.layout, self.outline, self.diagonal, wanted)
                self.building = self.unbuilt.build(self.floor)
                used += self.layout.count // 256
            elif (work := next(self.building, None)) is not None:
                used += work
                allow_interrupt()
            else:
                self._adopt(self.unbuilt)
        return used

    def _adopt(self, filtered: FilteredGrid) -> None:
        self.unbuilt = self.closed = None
        if self.usual is None:
            self.usual = MoveCosts(filtered, self.rules, (), None)
            self.is_cluttered = 0 < _CLUTTER * filtered.islands.size <= len(self._floor().xy) // 2
        elif keep(self.filtered_grids, filtered.passage, filtered, _MOST_FILTERED) is not None:
            self.priced.clear()  # some would keep alive the filtered grid that made way

    def _floor(self) -> Polygon:
        if self.floor is None:
            self.floor = polygon_of(self.scene.level.walkable)
        return self.floor

    def current_layout(self) -> CellLayout:
        """The layout, grown to hold any new floor."""
        if self.version != self.scene.version:
            self._drop_floods()
            self.calm_steps = 0
            if self._look_at_edits():
                try:
                    self._lay_out(self.tiles.tiling, self.tiles.cell_size)
                    self.is_broken = True
                except ValueError:
                    pass  # Past the limit on cells, the grid keeps its extent.
            self.version = self.scene.version
        if self.is_broken:
            self._start_over()
        return self.layout

    def move_costs(self, query_filter: QueryFilter) -> MoveCosts:
        """For the scene as it is now."""
        self.current_layout()
        self.is_broken = True  # and stays so, if Ctrl-C leaves the edits half taken up
        if self.usual is None:
            self._build(_USUAL, _ALL_STEPS)
        assert self.usual is not None
        move_costs = self.usual if query_filter is self.usual_filter else self._priced(query_filter)
        self.work += move_costs.filtered.catch_up()
        move_costs.refresh()
        move_costs.select()
        self.is_broken = False
        return move_costs

    def sight(self) -> Sight:
        """For the scene as it is now."""
        self.current_layout()
        self.is_broken = True
        if self.seeing is None:
            self.seeing = Sight(self.scene, Raster(self.tiles), self._floor())
        self.seeing.catch_up()
        self.is_broken = False
        return self.seeing

    def ready_landmarks(self, move_costs: MoveCosts) -> Landmarks | None:
        move_costs = move_costs.unlocked or move_costs
        landmarks = self.landmarks.get(move_costs) if self.landmarks else None
        if landmarks is None:
            return None
        if landmarks.is_worn_out() or not self._landmark_count(move_costs):
            del self.landmarks[move_costs]
            return None
        self.work += landmarks.advance(_MENDING)
        return landmarks if landmarks.is_ready() else None

    def has_landmarks(self, move_costs: MoveCosts) -> bool:
        """Whether `ready_landmarks` would give some with no more work."""
        landmarks = self.landmarks.get(move_costs.unlocked or move_costs)
        return landmarks is not None and landmarks.is_ready() and not landmarks.is_worn_out()

    def pay_for_landmarks(self, move_costs: MoveCosts, steps: int) -> int:
        """Works on the landmarks, if any are wanted and not ready. Gives the steps used.

        A search that had to do without them pays as much as it spent, so only costs that are in use get any.
        """
        move_costs = move_costs.unlocked or move_costs
        count = self._landmark_count(move_costs)
        if not count:
            if steps >= _LONG_SEARCH:
                self.calm_steps += steps
            return 0
        landmarks = self.landmarks.get(move_costs)
        if landmarks is None or landmarks.is_worn_out():
            move_costs.unguided += steps
            if move_costs.unguided < self.layout.count // 4:
                return 0
            move_costs.unguided = 0
            landmarks = Landmarks(move_costs, count)
        keep(self.landmarks, move_costs, landmarks, _MOST_LANDMARKS)
        return landmarks.advance(steps)

    def take_work(self) -> int:
        work, self.work = self.work, 0
        return work

    def flood(self, move_costs: MoveCosts, goal: int, links: bool) -> Flood:
        key = (move_costs, goal, links)
        flood = self.floods.get(key) or Flood()
        keep(self.floods, key, flood, _MOST_FLOODS)
        return flood

    def lend(self) -> GridAStar:
        return self.spares.pop() if self.spares else GridAStar(self.layout, False)

    def take_back(self, astar: GridAStar) -> None:
        astar.blocked = astar.record = None
        astar.estimate.clear()
        if len(self.spares) < _MOST_SPARES and astar.layout is self.layout:
            self.spares.append(astar)

    def _priced(self, query_filter: QueryFilter) -> MoveCosts:
        passage = passage_of(query_filter, self.forbidden_names)
        has_keys = bool(query_filter.opens or (query_filter.opens_all and self.scene.door_names))
        if self.usual is not None and passage == _USUAL:
            filtered = self.usual.filtered
            if not query_filter.terrain and not has_keys:
                return self.usual
        else:
            self._build(passage, _ALL_STEPS)
            filtered = self.filtered_grids[passage]
            keep(self.filtered_grids, passage, filtered, _MOST_FILTERED)
        move_costs = self._costs_on(filtered, query_filter.terrain, query_filter if has_keys else None)
        if query_filter.opens:
            move_costs.unlocked = self._costs_on(filtered, query_filter.terrain, self.all_keys)
        return move_costs

    def _costs_on(
        self, filtered: FilteredGrid, terrain: tuple[tuple[str, float], ...], keys: QueryFilter | None
    ) -> MoveCosts:
        key = (filtered, terrain, None if keys is None else keys.opens)  # which is empty for all keys
        move_costs = self.priced.get(key) or MoveCosts(filtered, self.rules, terrain, keys)
        keep(self.priced, key, move_costs, _MOST_MOVE_COSTS)
        return move_costs

    def _landmark_count(self, move_costs: MoveCosts) -> int:
        is_small = self.layout.count <= _MOST_LANDMARK_CELLS
        if move_costs.weighted or move_costs.links.hops:
            if self.layout.count <= _MOST_LANDMARK_CELLS // 4:
                return 16
            return 8 if self.layout.count <= 4 * _MOST_LANDMARK_CELLS else 0
        is_busy = self.calm_steps > _EARNING * move_costs.islands.size
        return 4 if is_small and (self.is_cluttered or is_busy) and not self.has_floors else 0

    def _floor_corners(self, tiling: Tiling) -> NDArray[np.float64]:
        """Where the tiles lie in level rows and columns, the box around the level's floor is as good as all of it."""
        level = self.scene.level
        is_level = tiling.stagger or is_upright(tiling)
        corners = [level.walkable.bounds if is_level else shapely.get_coordinates(level.walkable).ravel()]
        corners += [patch.polygon.xy for patch in self.scene.floors]
        return np.concatenate(corners if tiling.region[2] else [*corners, level.bounds]).reshape(-1, 2)

    def _look_at_edits(self) -> bool:
        """Notes new floor and new forbidden terrain, and gives whether the floor needs more cells."""
        scene = self.scene
        patches = scene.patches_since(self.version)
        needs_cells = False
        for patch in [*scene.floors, *scene.terrain] if patches is None else patches:
            if patch.kind == PLAIN:
                self.has_floors = True
                needs_cells = needs_cells or not self._holds(patch)
            elif patch.kind > PLAIN and scene.has(patch):
                name, cost = scene.kinds[patch.kind - PLAIN - 1]
                if cost == float("inf"):
                    self.forbidden_names.add(name)
        return needs_cells

    def _holds(self, patch: Patch) -> bool:
        left, top, right, bottom = patch.bounds
        return self.layout.holds_box(left, top, right, bottom) or self.layout.holds(
            np.reshape(patch.polygon.xy, (-1, 2))
        )

    def _drop_floods(self) -> None:
        for flood in self.floods.values():
            if flood.astar is not None:
                self.take_back(flood.astar)
                flood.astar = None
        self.floods.clear()
