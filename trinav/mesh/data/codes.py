"""Numbers with a meaning, which several compiled modules keep their own C copy of."""

#: What a vertex is to a path. Idle: never turned at. Corner: it points into the floor, so that a path can wrap
#: around it. Free: it is on a border between terrains, where a path may turn any way.
ROLES = IDLE, CORNER, FREE = 0, 1, 2

#: Added to a portal's exit that leads into a dead end. No half-edge has a number this high.
DEAD_END = 1 << 30

#: The search methods, and their numbers.
METHODS = ("exact", "funnel", "centroid")
EXACT, FUNNEL, CENTROID = range(3)
#: The library's own method: a path that is quickly found and may cost more, for an agent to set off along.
PROVISIONAL = 3

#: On a mesh of more triangles than this, a pass over them all takes milliseconds.
LARGE_MESH = 30_000

#: An edge's code is its leaving bend times LEAVING, plus its arriving bend shifted by ARRIVING, plus its state.
EDGE_CODE = LEAVING, ARRIVING, STATE_MASK, BEND_MASK = 2.0**40, 29, 2**29 - 1, 2047

#: A label's tag is its bend shifted by HUB_BITS, plus its hub.
HUB_BITS = 20
#: A label's distance is a whole number, of which this many make a lattice unit.
FINE = 16.0

#: A triangle's paint. ROCK: there is no floor. MARGIN: the floor is too near to rock for the body. COVER: an
#: obstacle is too near. The bits from TERRAIN_SHIFT up hold the kind of terrain, or 0.
PAINTS = ROCK, MARGIN, COVER, TERRAIN_SHIFT = 1, 2, 4, 5
#: More paint, on a mesh with margins. BANNED: the terrain is forbidden. SHORE: such terrain is too near.
BAN_PAINTS = BANNED, SHORE = 8, 16

#: A triangle that would have more entries than this in the corner lists has none.
MOST_LISTED = 400
