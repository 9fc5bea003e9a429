"""The states of a body and of its route, and the measures that the crowd's stages share.

Compiled modules copy the members that they use into C ints of the same names.
"""

from enum import IntEnum


class State(IntEnum):
    """How a body stands with its order. Only `transitions` changes it."""

    IDLE = 0  # it has no order
    WALKING = 1  # it is bound for its goal, though it may have no route yet
    HELD = 2  # bodies that will not move keep it from its goal, and it rests against them
    ARRIVED = 3
    UNREACHABLE = 4  # it is as near as the walls let it get
    STEERED = 5
    CROSSING = 6  # it is at a link, and in the game's hands
    UNPLACED = 7  # its mesh is still being built, or it is off the floor
    DRIVEN = 8  # it does not walk: another way of moving sets its place and velocity
    REMOVED = 9


class Trip(IntEnum):
    """What a body's route is for. Only `transitions` changes it."""

    TO_GOAL = 0
    TO_POST = 1  # back to where it had arrived, after giving way
    ASIDE = 2  # out of a jam, to wait there
    INWARD = 3  # farther into the range of its goal, so that another can get in range too


class Condition(IntEnum):
    """How good a route still is, from best to worst. Anything may lower it, and only a new route raises it."""

    SOUND = 0
    DOUBTFUL = 1  # an edit may have made a better one possible
    STALE = 2  # the body has lost it, or the goal has changed
    CUT = 3  # an edit blocks it, and it now ends there
    MISSING = 4


class News(IntEnum):
    """What a body has to tell Python, as bits."""

    ARRIVED = 1
    UNREACHABLE = 2
    STUCK = 4
    AT_LINK = 8
    OFF_FLOOR = 16
    JAMMED = 32
    LANDED = 64  # a push that took time has ended


LONGEST_STEP = 0.7  # among others, in sizes
TOUCH = 0.5  # the gap, in sizes, that counts as touching
PILED = 0.7  # closer than this share of their radii, two were put on top of each other, and just drift apart
PRESSING = 0.3  # the strain at which a body demands room
LINGERING = 4.0  # the beats after a walk in which a body counts as still being there
STUCK_TIME = 1.5  # the least seconds without progress after which a body is stuck
FIRMNESS = 0.8  # the least distance between two bodies, as a share of their radii, unless one is hard
INSTANT = 1e-6  # a push of no more seconds than this takes no time
MOST_NEIGHBOURS = 128  # that one body heeds
#: A body is worn out after this many jams and detours that bring it no nearer. In a full maze that can be solved, it
#: takes dozens. A try that fails outright counts for the second number of them.
MOST_SETBACKS, FAILURE = 150, 10
