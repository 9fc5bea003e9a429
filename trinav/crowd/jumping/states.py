"""The states of a jumper. Compiled modules copy the members that they use into C ints of the same names."""

from enum import IntEnum


class Footing(IntEnum):
    """What holds a body up."""

    GROUND = 0
    LADDER = 1
    AIR = 2


class Skill(IntEnum):
    """What a game's physics may not let a body do. A leap is a jump off a ladder, and a catch takes one in the air."""

    NONE = 0
    JUMP = 1
    LEAP = 2
    DROP = 3
    CLIMB = 4
    CATCH = 5


class News(IntEnum):
    """What a pilot has to tell Python, as bits."""

    ARRIVED = 1
    UNREACHABLE = 2
    STUCK = 4
    AT_LINK = 8
    FELL_OUT = 16
