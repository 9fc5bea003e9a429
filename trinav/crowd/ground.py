"""What agents have around them: the ground of one map, and what the agents of all maps have in common."""

from __future__ import annotations

import random
import weakref
from collections.abc import Callable, Hashable
from typing import Any, Literal, Protocol, TypeAlias

from .._core.arguments import Point
from ..grid import Grid
from ..ledges.cache import LedgeCache
from ..mesh.navmesh import NavMesh
from ..mesh.query.move_along_surface import SurfaceMover
from ..scene.body_outline import BodyOutline
from ..scene.query_filter import QueryFilter
from ..scene.scene import Scene
from ..scheduling.scheduler import Scheduler
from .bodies import Bodies
from .clock import Clock
from .targets import Targets

Kind: TypeAlias = Literal["arrived", "unreachable", "stuck", "lost", "entered", "link", "door"]
#: The fields of an Event.
Report: TypeAlias = tuple[Kind, Any, Any, Any]


class Pathfinders(Protocol):
    """Gives the meshes and grids of one map, and builds each when it is first needed."""

    ledges: LedgeCache

    def mesh(self, body: BodyOutline) -> NavMesh: ...

    def ready_mesh(self, body: BodyOutline, query_filter: QueryFilter) -> NavMesh | None:
        """None while it is still being built. The agent then waits, and asks again in each update."""

    def grid(self, body: float | BodyOutline, cell_size: float | None, diagonal: bool) -> Grid: ...

    def is_built(self, grid: Grid) -> bool:
        """Until it is, the agent waits, and asks again in each update."""

    def meshes(self) -> list[NavMesh]: ...

    def mover(self, mesh: NavMesh, query_filter: QueryFilter) -> SurfaceMover: ...


class Label:
    """The number by which compiled code knows a team or a layer. It lasts as long as an agent holds it."""

    def __init__(self, number: int) -> None:
        self.number = number


class Commons:
    """What is the same in every map. Its user holds `lock`."""

    def __init__(self, lock: Any, scheduler: Scheduler) -> None:
        self.lock = lock
        self.scheduler = scheduler
        self.clock = Clock()
        self.targets = Targets()
        #: The only source of chance, so that the same calls give the same game.
        self.random = random.Random(0)
        #: What the next update will give as its events.
        self.reports: list[Report] = []
        #: The crowds that an update runs. In an atlas, one with no agents is left out.
        self.busy: dict[Any, None] = {}
        self._labels: weakref.WeakValueDictionary[Hashable, Label] = weakref.WeakValueDictionary()
        self._label_count = 0

    def label(self, name: Hashable) -> Label:
        label = self._labels.get(name)
        if label is None:
            self._label_count = (self._label_count + 1) % 2**31
            label = self._labels[name] = Label(self._label_count)
        return label


class Ground:
    """One map, as its agents use it. `sees` says whether nothing blocks the view between two points."""

    def __init__(
        self,
        commons: Commons,
        scene: Scene,
        pathfinders: Pathfinders,
        sees: Callable[[Point, Point], bool],
        name: str | None = None,
    ) -> None:
        self.commons = commons
        #: None outside an atlas.
        self.name = name
        self.scene = scene
        self.pathfinders = pathfinders
        self.sees = sees
        self.bodies = Bodies()
        #: Whatever agents have worked out and may share, for as long as one of them holds it.
        self.cache: weakref.WeakValueDictionary[Hashable, Any] = weakref.WeakValueDictionary()
