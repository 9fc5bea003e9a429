"""Clock: the time of a game, and the alarms that are set by it."""

from __future__ import annotations

import heapq
import weakref

#: After this many alarms, those that were cancelled are cleared out.
_CLEAR_EVERY = 4096
#: An alarm that is due within this many seconds rings, so that a sum of frames need not be exact.
_ROUNDING = 1e-9
_GOLDEN_RATIO = 0.6180339887


class Sleeper:
    """Something that has at most one alarm. The clock does not keep it alive."""

    #: The number of its alarm, or 0 for none, and the time for which that is set.
    alarm = 0
    wakes_at = 0.0

    def wake(self) -> None:
        raise NotImplementedError


class Clock:
    """`time` and `frame` move on at the end of each update."""

    def __init__(self) -> None:
        self.time = 0.0
        self.frame = 0
        #: The time of the latest update.
        self.dt = 0.0
        self._alarms: list[tuple[float, int, weakref.ref[Sleeper]]] = []
        self._count = 0

    def tick(self, dt: float) -> None:
        self.frame += 1
        self.time += dt
        self.dt = dt

    def set_alarm(self, sleeper: Sleeper, seconds: float, leeway: float = 0.0) -> None:
        """Wakes it in the first later update that starts after that time. This replaces its earlier alarm.

        Alarms that are set together are spread evenly over their `leeway`, in seconds.
        """
        self._count += 1
        seconds += leeway * (self._count * _GOLDEN_RATIO % 1.0)
        sleeper.alarm, sleeper.wakes_at = self._count, self.time + seconds
        heapq.heappush(self._alarms, (sleeper.wakes_at, self._count, weakref.ref(sleeper)))
        if self._count % _CLEAR_EVERY == 0:
            self._alarms = sorted(
                [each for each in self._alarms if (owner := each[2]()) is not None and owner.alarm == each[1]]
            )

    def ring_alarms(self) -> None:
        due = []
        while self._alarms and self._alarms[0][0] <= self.time + _ROUNDING:
            due.append(heapq.heappop(self._alarms))
        for _, number, reference in due:
            if (sleeper := reference()) is not None and sleeper.alarm == number:
                sleeper.alarm = 0
                sleeper.wake()
