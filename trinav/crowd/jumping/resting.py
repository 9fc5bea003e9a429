"""Rest: chooses the spot on which one jumper comes to rest, and brings it there."""

from __future__ import annotations

from .controller import Controller
from .physics import Physics
from .spots import Spot, Spots

NEVER = float("inf")
#: A body that is moved frame by frame has stopped once it is slower than this share of its speed.
_STOPPED = 0.25


class Rest:
    """To `choose` or `approach`, it needs a body that stands on a ledge."""

    def __init__(self, spots: Spots) -> None:
        self._spots, self.spot = spots, Spot()
        #: Whether the body has got to its spot.
        self.is_there = False

    def has_spot(self) -> bool:
        return self.spot.x < NEVER

    def must_wait(self) -> bool:
        """Whether too many have chosen their spots in this frame."""
        return self._spots.allowance <= 0.0

    def leave(self) -> None:
        self.spot.x, self.is_there = NEVER, False

    def choose(self, physics: Physics, x: float, may_move: bool) -> None:
        """Takes that x, or with `may_move` the nearest that is free, on the body's own side if it can."""
        body, ledge = physics.body, physics.ledge
        assert ledge is not None
        side = 1 if body.x > x or (body.x == x and body.facing_x < 0.0) else -1
        self.spot.layer = body.layer if body.solid else -1
        self._spots.take(self.spot, physics.graph, ledge, x, side if may_move and body.solid else 0)

    def is_displaced(self, controller: Controller) -> bool:
        """Whether something has moved it off the spot that it had got to."""
        return self.is_there and abs(self.spot.x - controller.body.x) > 2.0 * controller.tolerance()

    def approach(self, controller: Controller, dt: float) -> float:
        """Sets the buttons, and gives how long they may stay so. With no spot, it takes one where it can stop."""
        body = controller.body
        if self.is_there or (not self.has_spot() and self.must_wait()):
            return dt
        if not self.has_spot():
            x = body.x + (controller.braking() if body.velocity_x > 0.0 else -controller.braking())
            ledge = controller.physics.ledge
            if ledge is not None and x != body.x:
                x = controller.physics.floor_toward(ledge, x, 0.0)
            self.choose(controller.physics, x, not body.pinned)
        seconds = controller.go(self.spot.x, NEVER, dt)
        if seconds >= 0.0:
            return seconds
        self.is_there = controller.frame == 0.0 or abs(body.velocity_x) <= _STOPPED * body.speed
        return dt
