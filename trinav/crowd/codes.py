"""The numbers by which the crowd's compiled modules and the agents tell each other how things stand."""

# What a body is doing.
IDLE = 0
WALKING = 1  # it has an order, though perhaps no route yet
CROSSING = 2  # it is at a link, and in the game's hands
STEERED = 3
REMOVED = 4

# What a body has to report, as bits.
ARRIVED = 1
UNREACHABLE = 2
STUCK = 4
AT_LINK = 8
OFF_FLOOR = 16

# The measures of avoidance that more than one module uses.
LONGEST_STEP = 0.7  # among others, in sizes
TOUCH = 0.5  # the gap, in sizes, that counts as touching
PILED = 0.7  # closer than this share of their radii, two were put on top of each other, and just drift apart
PRESSING = 0.3  # the strain at which a body demands room
MOST_NEIGHBOURS = 128  # that one body heeds
