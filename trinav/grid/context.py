"""GridContext: what the searches of one grid share, which is its filtered grids, move costs and scratch memory."""

from __future__ import annotations

from .._core.lru import keep
from ..scene.query_filter import PLAIN, QueryFilter
from ..scene.scene import Edit, Scene
from .astar_jps import GridAStar
from .cell_layout import CellLayout
from .costs import MoveCosts
from .filtered_grid import FilteredGrid

# How many of each are kept. The one that was used longest ago makes way.
_MOST_MOVE_COSTS = 32
_MOST_FILTERED = 8
_MOST_FLOODS = 4
_MOST_SPARES = 4
# A grid of up to this many cells claims its first scratch memory when it is built.
_MOST_CLAIMED = 4_000_000


class Flood:
    """Dijkstra's search outward from one goal, which serves every start that it has covered.

    It costs far more than one search, so it begins only once separate searches have `spent` as much.
    """

    def __init__(self) -> None:
        self.spent = 0
        self.astar: GridAStar | None = None


class GridContext:
    """Builds filtered grids and move costs when they are first asked for, and passes edits on to them."""

    def __init__(
        self, scene: Scene, cell_size: float, radius: float, diagonal: bool, costs: tuple[float, float] | None
    ) -> None:
        self.scene = scene
        self.lock = scene.lock
        self.radius = radius
        self.diagonal = diagonal
        self.costs = costs
        self.usual_filter = scene.usual_filter
        self._lay_out(CellLayout(scene, cell_size))

    def _lay_out(self, layout: CellLayout) -> None:
        self.layout = layout
        self.filtered_grids: dict[frozenset[int], FilteredGrid] = {}
        self.priced: dict[tuple[float, ...], MoveCosts] = {}
        self.floods: dict[tuple[MoveCosts, int, bool], Flood] = {}
        cells = layout.width * layout.height
        self.spares = [GridAStar(cells, cells <= _MOST_CLAIMED)]
        weights = self.scene.weights(self.usual_filter)
        #: For the level's own terrain costs. They are always kept.
        self.usual = MoveCosts(self._new_filtered(_forbidden(weights)), weights, self.costs is not None)

    def move_costs(self, query_filter: QueryFilter) -> MoveCosts:
        if query_filter is self.usual_filter:
            return self.usual
        weights = self.scene.weights(query_filter)
        move_costs = self.priced.get(weights)
        if move_costs is None:
            forbidden = _forbidden(weights)
            if forbidden == self.usual.filtered.forbidden:
                filtered = self.usual.filtered
            else:
                filtered = self.filtered_grids.get(forbidden) or self._new_filtered(forbidden)
                if keep(self.filtered_grids, forbidden, filtered, _MOST_FILTERED) is not None:
                    self.priced.clear()  # some belong to a filtered grid that is no longer updated
            move_costs = MoveCosts(filtered, weights, self.costs is not None)
        keep(self.priced, weights, move_costs, _MOST_MOVE_COSTS)
        return move_costs

    def flood(self, move_costs: MoveCosts, goal: int, links: bool) -> Flood:
        key = (move_costs, goal, links)
        flood = self.floods.get(key) or Flood()
        keep(self.floods, key, flood, _MOST_FLOODS)
        return flood

    def lend(self) -> GridAStar:
        return self.spares.pop() if self.spares else GridAStar(self.layout.width * self.layout.height, False)

    def take_back(self, astar: GridAStar) -> None:
        table = self.usual.table
        if len(self.spares) < _MOST_SPARES and len(astar.costs) == 2 * table.width * table.height:
            self.spares.append(astar)

    def edited(self, edit: Edit) -> None:
        self._drop_floods()
        if edit.kind == "floor" and not self.layout.holds(edit.bounds):
            try:
                layout = CellLayout(self.scene, self.layout.cell_size)
            except ValueError:
                pass  # Past the limit on cells, the grid keeps its extent.
            else:
                self._lay_out(layout)
                return
        self.usual.filtered.edited(edit)
        for filtered in self.filtered_grids.values():
            filtered.edited(edit)

    def _drop_floods(self) -> None:
        for flood in self.floods.values():
            if flood.astar is not None:
                self.take_back(flood.astar)
                flood.astar = None
        self.floods.clear()

    def _new_filtered(self, forbidden: frozenset[int]) -> FilteredGrid:
        return FilteredGrid(self.scene, self.layout, self.radius, self.diagonal, self.costs, forbidden)


def _forbidden(weights: tuple[float, ...]) -> frozenset[int]:
    """The kinds of terrain that cannot be crossed."""
    return frozenset([kind for kind, weight in enumerate(weights) if kind > PLAIN and weight == float("inf")])
