"""Backlog: while searches are slow and many wait, it has bodies set off along provisional routes."""

from __future__ import annotations

from operator import attrgetter

from ...scheduling.scheduler import steps_an_update
from ..ground import Ground

#: It looks at the queue once in this many updates. A player hardly notices a wait of twice that.
_INTERVAL = 4
#: Provisional routes are worth their work where a search takes more steps than this, and the queue more updates.
_SLOW_SEARCH, _LONG_WAIT = 1000, 20
#: This many are searched for at a time, as making a request takes time outside the budget.
_MOST_AT_ONCE = 96


class Backlog:
    """Watches the scheduler for the walkers of one map."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._is_long = False
        self._searches = 0  # the scheduler's count at the last look

    def update(self) -> None:
        commons = self._ground.commons
        if commons.clock.frame % _INTERVAL:
            return
        scheduler = commons.scheduler
        rate = max(scheduler.searches - self._searches, 1) / _INTERVAL
        self._searches = scheduler.searches
        if not scheduler.pending or scheduler.longest_wait < _INTERVAL:
            self._is_long = False
        elif not self._is_long:
            # Once it is long, the provisional searches would make the rate look high.
            wait = scheduler.longest_wait + scheduler.pending / rate
            self._is_long = steps_an_update(scheduler) > _SLOW_SEARCH * rate and wait > _LONG_WAIT
        if self._is_long:
            self._ask()

    def _ask(self) -> None:
        """Those who stand come before those whose routes will soon end."""
        asking = [body for body in self._ground.bodies.bodies() if body.is_asking and not body.route.final]
        count = 0
        for body in sorted(asking, key=attrgetter("route.active")):
            count += body.pilot.router.ask_for_provisional()
            if count == _MOST_AT_ONCE:
                break
