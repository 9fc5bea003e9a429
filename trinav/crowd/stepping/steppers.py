"""Steppers: the way of moving from cell to cell, for all such agents of one map."""

from __future__ import annotations

from typing import Any

from ...scheduling.scheduler import steps_an_update
from ..body.body import Body
from ..ground import Ground
from ..locomotion import Listener
from .roster import Roster
from .states import News
from .stepping import Stepping

#: An update asks for one search for each this many steps of the scheduler's budget, and for at least this many.
_STEPS_A_SEARCH, _FEWEST_SEARCHES = 200, 4
_AT_DOOR = int(News.AT_DOOR)


class Steppers:
    """It is a `Way`."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._roster = Roster(ground, Stepping)
        self._traffic = self._roster.traffic

    def locomotion(self, body: Body, options: dict[str, Any], listener: Listener) -> Stepping:
        return Stepping(self._roster, body, options, listener)

    def plan(self, dt: float) -> None:
        self._catch_up()
        wanting = self._traffic.wanting_paths()
        most = max(int(steps_an_update(self._ground.commons.scheduler) / _STEPS_A_SEARCH), _FEWEST_SEARCHES)
        if len(wanting) > most:
            wanting.sort(key=lambda each: (-each.body.pilot.options["priority"], each.trip.search_at))
        for stepper in wanting[:most]:
            stepper.body.pilot.searches.ask()

    def move(self, dt: float) -> None:
        roster, traffic = self._roster, self._traffic
        self._catch_up()
        if dt <= 0.0 or not traffic.steppers:
            return
        roster.jams = [jam for jam in roster.jams if jam.goes_on()]
        roster.others()
        ticks = traffic.begin_update(dt)
        for _ in range(ticks):
            # Doors open first, as that may give a way to one that is about to say that it has none.
            for stepper in sorted(traffic.tick(dt / ticks), key=lambda each: not each.news & _AT_DOOR):
                if stepper.news:
                    stepper.body.pilot.answer()
            roster.take_up_edits()
        traffic.end_update(dt)
        self._ground.bodies.note_motion()

    def change_scene(self) -> None:
        self._roster.change_scene()

    def dismiss(self) -> None:
        self._roster.jams.clear()
        self._traffic.let_go()

    def _catch_up(self) -> None:
        roster = self._roster
        roster.forget_dropped()
        roster.take_up_edits()
        if roster.waiting:
            roster.take_up_grids()
        for stepper in list(roster.unready):
            if stepper in roster.unready:
                stepper.body.pilot.answer_readiness()
            if not stepper.is_buried:
                roster.unready.pop(stepper, None)
