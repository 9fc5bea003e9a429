"""The referee's record of one agent: its options, where it is, and which orders it should have."""

import math

from .orders import Orders
from .ways import WAYS

_DEFAULTS = {
    "radius": 6,
    "size": None,
    "speed": 120,
    "acceleration": None,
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
        #: Whether it was put, linked or covered in this frame, and so may lie on top of another.
        self.has_jumped = True
        #: The ends of the link at which it waits.
        self.crossing = None
        self.is_removed = False
        #: Whether it has not moved since a change of level, and so may yet be lifted to a cell of the new grid.
        self.awaits_grid = False
        #: How often the game has put it in another map since the last update.
        self.entries_due = 0
        #: When the pushes that take time end, and the highest speed that they can give it.
        self.pushed_until, self.push_speed = -math.inf, 0.0
        self.is_pushed = False
        #: When it was paused, if it is.
        self.paused_at = None
        #: In seconds: when it last moved, and when it last had another body beside it or an edit to cope with.
        self.moved_at = self.hindered_at = -math.inf
        self.orders = Orders()
        #: The order that it has, or else the last one that it had.
        self.last_duty = None
        self.set(**_DEFAULTS | options)

    def set(self, **options):
        vars(self).update({"size": None} | options if "radius" in options else options)
        self.radius = max(self.size) / 2 if self.size else self.radius
        self.way = WAYS[self.method]
        is_large = self.method == "steps" and self.size
        #: How many tiles it takes, across and down.
        self.tiles = tuple(math.ceil(side / self.pitch) for side in self.size) if is_large else (1, 1)
        self.clearance = self.way.clearance(self)
        self.filter = repr((self.opens, self.terrain))

    def note_duty(self):
        """Begins the present order, if it is another than before. A goal that moves in every frame is one order."""
        duty, last = self.orders.present, self.last_duty
        if duty and duty is not last:
            self.last_duty = duty
            duty.begin()
            if last and last.kind == duty.kind and duty.given_in == last.given_in + 1:
                duty.since, duty.was_stuck = last.since, last.was_stuck

    def has_key(self, door):
        return self.opens is True or door in self.opens

    @property
    def is_paused(self):
        return self.paused_at is not None

    @property
    def can_move(self):
        return self.speed > 0 and self.method != "tracked" and not self.is_paused and not self.crossing

    def heeds(self, other):
        """Whether the two keep out of each other."""
        return (
            other.name != self.name and self.layer == other.layer and self._is_solid() and other._is_solid()
        )

    def stops_push_of(self, other):
        return self.pinned or self.is_paused or self.team != other.team or self.method == "tracked"

    def _is_solid(self):
        return self.avoidance and not self.crossing and (self.radius > 0 or self.method == "steps")

    def touches(self, other, slack=0):
        """Whether the two are near enough to hold each other up."""
        reach = self.radius + other.radius + max(self.way.leeway(self), other.way.leeway(other))
        return self.heeds(other) and math.dist(self.at, other.at) <= reach + slack

    def __str__(self):
        return f"{self.name} ({self.method}) at ({self.at[0]:.2f}, {self.at[1]:.2f})"
