"""Jumpers: runs one frame of all those in a map that jump."""

from __future__ import annotations

import math
from itertools import islice
from typing import Any

from ...scheduling.request import Request, SearchOptions
from ...scheduling.scheduler import hurry, queue_of
from ..body.body import Body
from ..ground import Ground
from ..locomotion import Listener
from .jumper import Jumper
from .pilot import advance_all
from .roster import Roster

#: Asking tops the queue up to this length in each frame, by no fewer than this many requests.
_QUEUE, _FEWEST_REQUESTS = 96, 16
#: While there are doors to open, a long frame is cut into ticks of this many seconds, but no more than so many.
_DOOR_TICK, _MOST_TICKS = 0.05, 400


class Jumpers:
    """A `Way`. Python runs only for those that need a way, or have something to report."""

    def __init__(self, ground: Ground) -> None:
        self._ground, self._roster = ground, Roster(ground)
        self._searches: dict[Any, Request] = {}  # by chase

    def locomotion(self, body: Body, options: dict[str, Any], listener: Listener) -> Jumper:
        return Jumper(self._ground, body, options, listener, self._roster)

    def plan(self, dt: float) -> None:
        roster, scheduler = self._roster, self._ground.commons.scheduler
        roster.take_up_edits()
        self._place_waiting()
        if roster.outdated:
            roster.outdated = dict.fromkeys([jumper for jumper in roster.outdated if jumper.heed_edits()])
        self._searches = {
            chase: each for chase, each in self._searches.items() if not (each.done or each.cancelled)
        }
        for chase in list(roster.chases.values()):
            if chase.graph.scene is self._ground.scene and chase.graph.has_ledges and chase.look(dt):
                self._search(chase)
        for jumper in list(islice(roster.asking, max(_QUEUE - scheduler.pending, _FEWEST_REQUESTS))):
            del roster.asking[jumper]
            jumper.ask()

    def move(self, dt: float) -> None:
        roster = self._roster
        roster.take_up_edits()
        self._place_waiting()  # the scheduler may have built their ledges
        if dt <= 0.0:
            return
        has_doors = bool(roster.key_holders and self._ground.scene.closed_doors)
        is_cut = has_doors and not any(pilot.is_reported for pilot in roster.pilots())
        ticks = min(math.ceil(dt / _DOOR_TICK), _MOST_TICKS) if is_cut else 1
        for _ in range(ticks):
            roster.spots.begin_frame(dt / ticks)
            roster.rehearsal.begin_frame(dt / ticks)
            heard = advance_all(roster.pilots(), dt / ticks)
            for jumper in list(roster.key_holders) if has_doors else ():
                roster.open_doors(jumper, (jumper.body.was_x, jumper.body.was_y))
            for pilot in heard:
                if pilot.news:
                    pilot.jumper.hear()
                if pilot.wants_way and pilot.jumper is not None:
                    roster.asking[pilot.jumper] = None
            roster.take_up_edits()
        for jumper in list(roster.waiting):
            if jumper.graph.has_ledges:
                jumper.listener.stranded()
        self._ground.bodies.disturb()

    def change_scene(self) -> None:
        self.dismiss()
        self._roster.version = self._ground.scene.version
        for jumper in list(self._roster.jumpers):
            jumper.fit(must_have_room=False)

    def dismiss(self) -> None:
        for request in self._searches.values():
            request.cancel()
        self._searches = {}

    def _place_waiting(self) -> None:
        for jumper in list(self._roster.waiting):
            if not jumper.graph.has_ledges:
                hurry(self._ground.commons.scheduler, jumper.graph, jumper.graph.work)
            elif not jumper.pilot.is_placed or jumper.pilot.physics.graph is not jumper.graph:
                jumper.find_footing()

    def _search(self, chase: Any) -> None:
        if chase not in self._searches:
            request = Request(SearchOptions(chase, {}), (0.0, 0.0), (0.0, 0.0), 0.0, None, None)
            self._searches[chase] = request
            queue_of(self._ground.commons.scheduler).enqueue(request)
