"""Orders, and the tasks that carry them out through a `Locomotion`, whatever the way of moving.

A pickled order names its class here.
"""

from .values import Flee, Follow, GoTo, Order, Patrol, Steer, Wander

__all__ = ["Flee", "Follow", "GoTo", "Order", "Patrol", "Steer", "Wander"]
