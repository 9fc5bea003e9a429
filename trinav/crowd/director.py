"""Director: runs one frame of the agents of all maps, under one clock and one budget."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._core.arguments import Point
from ..scene.scene import Scene
from ..scheduling.scheduler import Scheduler, drop_chores
from .crowd import Crowd
from .events import Event
from .ground import Commons, Ground, Pathfinders
from .travel import Travel

#: Nobody moves in so short a time, in seconds: dividing by it could overflow.
_NO_TIME = 1e-12


class Director:
    """Its caller holds `lock`."""

    def __init__(self, lock: Any, scheduler: Scheduler) -> None:
        self.commons = Commons(lock, scheduler)
        #: In an atlas.
        self.travel: Travel | None = None
        self._crowds: list[Crowd] = []
        self._is_updating = False

    def add_crowd(
        self,
        scene: Scene,
        pathfinders: Pathfinders,
        sees: Callable[[Point, Point], bool],
        name: str | None = None,
    ) -> Crowd:
        crowd = Crowd(Ground(self.commons, scene, pathfinders, sees, name), self.travel)
        self._crowds.append(crowd)
        if self.travel is None:
            self.commons.busy[crowd] = None
        else:
            self.travel.add(crowd)
        return crowd

    def remove_crowd(self, crowd: Crowd) -> None:
        for member in list(crowd.members.values()):
            crowd.remove(member)
        crowd.dismiss()
        self._crowds.remove(crowd)
        self.commons.busy.pop(crowd, None)
        if self.travel is not None:
            self.travel.remove(crowd)

    def update(self, dt: float) -> list[Event]:
        if self._is_updating:
            raise RuntimeError("update() cannot be called while it is running")
        commons, self._is_updating = self.commons, True
        try:
            try:
                self._plan(dt)
            finally:  # an error in the game's own code, such as an `on_done`, must not stop the agents
                for crowd in list(commons.busy):
                    crowd.move(dt if dt > _NO_TIME else 0.0)
                    if not crowd.members and self.travel is not None:
                        del commons.busy[crowd]
        finally:
            self._is_updating = False
            commons.clock.tick(dt)
        reports, commons.reports = commons.reports, []
        return [Event(*report) for report in reports]

    def dismiss(self) -> None:
        """Undoes the reference cycles, because the game has dropped its world."""
        self.commons.reports.clear()
        self.commons.busy.clear()
        drop_chores(self.commons.scheduler)
        if self.travel is not None:
            self.travel.let_go()
        while self._crowds:
            self._crowds.pop().dismiss()

    def _plan(self, dt: float) -> None:
        commons = self.commons
        for crowd in commons.busy:
            crowd.ground.scene.frame = commons.clock.frame + 1
        commons.targets.refresh(dt)
        for crowd in commons.busy:
            crowd.notice_targets()
        commons.clock.ring_alarms()
        if self.travel is not None:
            self.travel.tend_ramps(list(commons.busy))
        for crowd in commons.busy:
            crowd.plan(dt)
        commons.scheduler.update()
