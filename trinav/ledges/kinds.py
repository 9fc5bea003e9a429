"""The kinds of block and of move. Compiled modules copy the members that they use into C ints of the same names."""

from enum import IntEnum


class Matter(IntEnum):
    """What a block is made of. The first two keep a body out."""

    SOLID = 0
    HAZARD = 1
    PLATFORM = 2
    RUNG = 3


class Gait(IntEnum):
    """How a move is made. The name in lower case is the public `kind`."""

    WALK = 0
    CLIMB = 1
    LINK = 2
    JUMP = 3  # this one and those below go through the air
    FALL = 4
    DROP = 5


class Button(IntEnum):
    """What is done with the jump button at the end of a stage of a flight."""

    KEEP = 0
    PRESS = 1
    RELEASE = 2
