"""The referee's record of one agent: its options, where it is, and which orders it should have."""

import math

from .game import Foul
from .ways import WAYS

_DEFAULTS = {
    "radius": 6,
    "speed": 120,
    "method": "exact",
    "avoidance": True,
    "pinned": False,
    "team": None,
    "layer": 0,
    "opens": (),
    "terrain": None,
    "links": True,
    "wait_at_links": False,
}


class Body:
    def __init__(self, name, at, pitch, options):
        self.name, self.pitch = name, pitch
        #: Where it is, and where it was before this frame's update.
        self.at = self.was = at
        #: The names of the barriers that have landed on it, and that it may therefore cross.
        self.cover = set()
        #: Whether it was put, linked or lifted in this frame, and so may lie on top of another.
        self.has_jumped = True
        #: The ends of the link at which it waits.
        self.crossing = None
        self.is_removed = self.is_paused = False
        #: In seconds: when it last moved, and when it last had another body beside it or an edit to cope with.
        self.moved_at = self.hindered_at = -math.inf
        self.last_event_at = -math.inf
        self.orders = Orders()
        #: The order that it has, or else the last one that it had.
        self.last_duty = None
        self.set(**_DEFAULTS | options)

    def set(self, **options):
        vars(self).update(options)
        self.way = WAYS[self.method]
        self.clearance = self.way.clearance(self)
        self.filter = repr((self.opens, self.terrain))

    def has_key(self, door):
        return self.opens is True or door in self.opens

    @property
    def can_move(self):
        return self.speed > 0 and not self.is_paused and not self.crossing

    def heeds(self, other):
        """Whether the two keep out of each other."""
        return other is not self and self.layer == other.layer and self._is_solid() and other._is_solid()

    def _is_solid(self):
        return self.avoidance and not self.crossing and (self.radius > 0 or self.method == "steps")

    def touches(self, other, slack=0):
        """Whether the two are near enough to hold each other up."""
        reach = self.radius + other.radius + max(self.way.leeway(self), other.way.leeway(other))
        return self.heeds(other) and math.dist(self.at, other.at) <= reach + slack

    def __str__(self):
        return f"{self.name} ({self.method}) at ({self.at[0]:.2f}, {self.at[1]:.2f})"


class Orders:
    """The manual's rules for which order is in force. Each order is a `Duty`."""

    def __init__(self):
        self.present, self.queue = None, []
        #: The frame in which each order was last given.
        self._given = {}

    def give(self, duty, frame, queue=False):
        is_repeated = self._given.get(duty.key, -2) >= frame - 1
        self._given[duty.key] = frame
        if is_repeated or (self.present and self.present.key == duty.key and not (queue and self.queue)):
            return
        if queue and self.present and self.present.has_an_end:
            if not self.queue or self.queue[-1].key != duty.key:
                self.queue.append(duty)
        else:
            self.present, self.queue = duty, []

    def end(self):
        self.present = self.queue.pop(0) if self.queue else None

    def stop(self):
        self.present, self.queue, self._given = None, [], {}

    def compare(self, agent, rule):
        expected = [each and each.kind for each in (self.present, *self.queue)]
        found = [each and each.kind for each in (agent.order, *agent.queue)]
        if found != expected:
            raise Foul(
                rule, "an agent has the wrong orders", f"{agent.data} has {found}, and not {expected}."
            )
