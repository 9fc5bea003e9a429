"""Upkeep: spends an atlas's spare budget on its meshes, at a cost for each frame that does not grow with its maps."""

from __future__ import annotations

from collections import deque

from ..crowd.ground import Commons
from ..mesh.navmesh import NavMesh
from ..scene.body_outline import BodyOutline
from .pathfinders import Pathfinders

#: How many maps with agents in them are looked at in each frame. One other is too.
_BUSY_MAPS = 4
#: What making a mesh counts for, in steps.
_BUILDING_WORK = 12_000


class Upkeep:
    """The scheduler maintains it as it would a mesh. The maps take turns, and one keeps its turn while it has work."""

    def __init__(self, commons: Commons, bodies: list[BodyOutline]) -> None:
        self._commons, self._bodies = commons, bodies
        self._maps: deque[Pathfinders] = deque()
        self._frame = self._busy_turn = -1
        self._meshes: list[NavMesh] = []
        self._has_had_turn = True

    def add(self, pathfinders: Pathfinders) -> None:
        self._maps.append(pathfinders)

    def remove(self, pathfinders: Pathfinders) -> None:
        self._maps.remove(pathfinders)
        self._meshes = []

    def improve(self, steps: int) -> int:
        if self._frame != self._commons.clock.frame:
            self._frame, self._has_had_turn = self._commons.clock.frame, not self._maps
            if not self._meshes:
                self._meshes = self._busy_meshes()
        while self._meshes:
            if used := self._meshes[-1].improve(steps):
                return used
            self._meshes.pop()
        if self._has_had_turn:
            return 0
        if self._maps[0].prepare_one(self._bodies):
            return _BUILDING_WORK
        for mesh in self._maps[0].meshes():
            if used := mesh.improve(steps):
                return used
        self._maps.rotate(-1)
        self._has_had_turn = True
        return 0

    def _busy_meshes(self) -> list[NavMesh]:
        busy = list(self._commons.busy)
        first, self._busy_turn = self._busy_turn, self._busy_turn + _BUSY_MAPS
        chosen = [busy[turn % len(busy)] for turn in range(first, first + min(_BUSY_MAPS, len(busy)))]
        return [mesh for crowd in chosen for mesh in crowd.ground.pathfinders.meshes()]
