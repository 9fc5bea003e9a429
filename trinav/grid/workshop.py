"""Workshop: what the searches of one grid share, which is its grounds, rules and scratch memory."""

from __future__ import annotations

from ..lru import keep
from ..query_filter import PLAIN, QueryFilter
from ..scene import Edit, Scene
from .frame import Frame
from .frontier import Frontier
from .ground import Ground
from .rules import Rules

# How many of each are kept. The one that was used longest ago makes way.
_MOST_RULES = 32
_MOST_GROUNDS = 8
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
        self.frontier: Frontier | None = None


class Workshop:
    """Builds grounds and rules when they are first asked for, and passes edits on to them."""

    def __init__(
        self, scene: Scene, cell_size: float, radius: float, diagonal: bool, costs: tuple[float, float] | None
    ) -> None:
        self.scene = scene
        self.lock = scene.lock
        self.radius = radius
        self.diagonal = diagonal
        self.costs = costs
        self.usual_filter = scene.usual_filter
        self._lay_out(Frame(scene, cell_size))

    def _lay_out(self, frame: Frame) -> None:
        self.frame = frame
        self.grounds: dict[frozenset[int], Ground] = {}
        self.priced: dict[tuple[float, ...], Rules] = {}
        self.floods: dict[tuple[Rules, int, bool], Flood] = {}
        cells = frame.width * frame.height
        self.spares = [Frontier(cells, cells <= _MOST_CLAIMED)]
        weights = self.usual_filter.weights
        #: The rules for the level's own terrain costs. They are always kept.
        self.usual = Rules(self._new_ground(_forbidden(weights)), weights, self.costs is not None)

    def rules(self, query_filter: QueryFilter) -> Rules:
        if query_filter is self.usual_filter:
            return self.usual
        weights = query_filter.weights
        rules = self.priced.get(weights)
        if rules is None:
            forbidden = _forbidden(weights)
            if forbidden == self.usual.ground.forbidden:
                ground = self.usual.ground
            else:
                ground = self.grounds.get(forbidden) or self._new_ground(forbidden)
                if keep(self.grounds, forbidden, ground, _MOST_GROUNDS) is not None:
                    self.priced.clear()  # some stand on a ground that hears of no more edits
            rules = Rules(ground, weights, self.costs is not None)
        keep(self.priced, weights, rules, _MOST_RULES)
        return rules

    def flood(self, rules: Rules, goal: int, links: bool) -> Flood:
        key = (rules, goal, links)
        flood = self.floods.get(key) or Flood()
        keep(self.floods, key, flood, _MOST_FLOODS)
        return flood

    def lend(self) -> Frontier:
        return self.spares.pop() if self.spares else Frontier(self.frame.width * self.frame.height, False)

    def take_back(self, frontier: Frontier) -> None:
        board = self.usual.board
        if len(self.spares) < _MOST_SPARES and len(frontier.costs) == 2 * board.width * board.height:
            self.spares.append(frontier)

    def edited(self, edit: Edit) -> None:
        self._drop_floods()
        if edit.kind == "floor" and not self.frame.holds(edit.shape.bounds):
            try:
                frame = Frame(self.scene, self.frame.cell_size)
            except ValueError:
                pass  # Past the limit on cells, the grid keeps its extent.
            else:
                self._lay_out(frame)
                return
        self.usual.ground.edited(edit)
        for ground in self.grounds.values():
            ground.edited(edit)

    def _drop_floods(self) -> None:
        for flood in self.floods.values():
            if flood.frontier is not None:
                self.take_back(flood.frontier)
                flood.frontier = None
        self.floods.clear()

    def _new_ground(self, forbidden: frozenset[int]) -> Ground:
        return Ground(self.scene, self.frame, self.radius, self.diagonal, self.costs, forbidden)


def _forbidden(weights: tuple[float, ...]) -> frozenset[int]:
    """The kinds of terrain that cannot be crossed."""
    return frozenset([kind for kind, weight in enumerate(weights) if kind > PLAIN and weight == float("inf")])
