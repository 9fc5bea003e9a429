"""The states of a stepper, and what it has to tell. Compiled modules copy the members that they use into C ints."""

from enum import IntEnum


class Mode(IntEnum):
    """How a stepper stands with its goal."""

    IDLE = 0  # it has none
    STEERED = 1
    GOING = 2  # it is bound for its goal, though it may have no guide path yet
    QUEUED = 3  # other followers fill the room round its target, and it rests against them
    SETTLED = 4  # its walk has ended


class News(IntEnum):
    """What a stepper has to tell Python, as bits."""

    ARRIVED = 1
    UNREACHABLE = 2
    STUCK = 4
    AT_LINK = 8
    AT_DOOR = 16
    STRANDED = 32  # somebody who makes no way stands on its way out of forbidden ground
    JAMMED = 64


class Advice(IntEnum):
    """What a stepper is to do at a lane."""

    GO_ON = 0
    HOLD_BACK = 1  # wait, and let others push it
    BACK_OUT = 2  # with a partner following
    NO_FORK = 3  # wait, as there is nowhere to swap


class Heeded(IntEnum):
    """Which of the bodies that do not step count as being in the way."""

    ANY = 0
    STANDING = 1
    FIRM = 2  # those who would not make way


class Outcome(IntEnum):
    """What came of looking for a detour."""

    FOUND = 0
    AS_NEAR_AS_CAN_BE = 1  # others fill its goal
    SHUT_IN = 2
    TOO_FAR = 3  # if there is a way round, it takes a search of the whole map


#: Besides the grid's directions, 0 to 7: no move at all, and one by a link.
NO_MOVE, BY_LINK = -1, 8
#: After this many pushes that have got it no nearer, a stepper pushes only those who will not come back.
TIRED = 40
