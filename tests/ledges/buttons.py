"""The oracle: a breadth-first search over every press of the buttons in every frame, on a level of tiles.

The body runs 2 px in a frame. All the x at which it can be, with one height and upward speed, are the bits of an int.
Two rules are those of the manual: a wall that reaches the top edge goes on upward, and a body does not catch again the
ladder that it has just left.
"""

import math
import re
from collections import namedtuple
from functools import cache

from .levels import SIZE, TILE, boxes

DT, SPEED = 1 / 60, 120
WIDE, TALL = SIZE[0] // 2, SIZE[1] // 2
#: The jumps in the air that are left, the ladder that it came off, and whether letting go of jump does anything.
Flight = namedtuple("Flight", "jumps ladder can_cut")


@cache
def _ladders(rows):
    """The box of each. Those side by side that are equally long are one."""
    found = []
    for x, column in enumerate(zip(*rows, strict=True)):
        for run in re.finditer("H+", "".join(column)):
            top, low = run.start() * TILE, run.end() * TILE
            beside = [box for box in found if box[1:] == (top, x * TILE, low)]
            found = [box for box in found if box not in beside]
            found.append((beside[0][0] if beside else x * TILE, top, (x + 1) * TILE, low))
    return found


def quickest(rows, start, jumping):
    """Gives a function: the least seconds in which the body can stand at a point, or infinity."""
    width, bottom = len(rows[0]) * TILE, len(rows) * TILE

    def bits(left, right):
        first, last = max(left // 2, 0), right // 2
        return ((1 << (last - first + 1)) - 1) << first

    def over(x):
        return bits(x - WIDE + 2, x + TILE + WIDE - 2)

    def by_row(mark, cover):
        masks = [0] * len(rows)
        for x, y, _, _ in boxes(rows, mark):
            masks[y // TILE] |= cover(x)
        return masks

    inside = bits(WIDE, width - WIDE)
    walls, platforms = by_row("#", over), by_row("=", over)
    spikes = by_row("^", lambda x: bits(x - WIDE, x + TILE + WIDE))
    ladders, tops = by_row("H", lambda x: bits(x, x + TILE)), [0] * len(rows)
    for x, y, _, _ in boxes(rows, "H"):
        if y == 0 or rows[y // TILE - 1][x // TILE] != "H":
            tops[y // TILE] |= over(x)

    def union(masks, top, low, begins=0):
        found = 0
        for row in range(max(math.floor(top / TILE), 0), min(math.ceil(low / TILE), len(rows))):
            found |= masks[row] if low > row * TILE + begins else 0
        return found

    @cache
    def free(y):
        return inside & ~union(walls, y - TALL, max(y + TALL, 1))

    @cache
    def safe(y):
        return ~union(spikes, y - TALL - 1e-3, y + TALL + 1e-3, TILE / 2)

    @cache
    def on_ladder(y):
        return union(ladders, y - 1e-3, y + TALL + 1e-3)

    @cache
    def ladders_at(y):
        """The bits of each, by its top left corner."""
        return {
            (left, top): bits(left, right)
            for left, top, right, low in _ladders(tuple(rows))
            if top <= y + TALL and y <= low
        }

    def floor_at(y, passes=False):
        row, rest = divmod(y + TALL, TILE)
        if rest or not 0 <= row < len(rows):
            return 0
        return walls[int(row)] | (0 if passes else platforms[int(row)] | tops[int(row)])

    def fly(mask, y, speed, flight, drops=False):
        after = min(speed + jumping.gravity * DT, jumping.max_fall_speed or math.inf)
        to = round(y + (speed + after) / 2 * DT, 6)
        if to > y:
            for feet in range(math.ceil((y + TALL) / TILE) * TILE, int(to + TALL) + 1, TILE):
                landed = mask & floor_at(feet - TALL, drops and feet - TALL == y)
                yield ("ground", feet - TALL, 0, None), landed
                mask &= ~landed
        else:
            bumped = mask & ~free(to)
            yield (
                ("air", math.ceil((to - TALL) / TILE) * TILE + TALL, 0, flight._replace(can_cut=False)),
                bumped,
            )
            mask &= ~bumped
        if to < bottom + TALL:
            yield ("air", to, round(after, 6), flight if after < 0 else flight._replace(can_cut=False)), mask

    def press(state, mask):
        mode, y, speed, flight = state
        moved = (mask | mask << 1 | mask >> 1) & free(y) & safe(y)
        if mode == "air":
            yield from fly(moved, y, speed, flight)
            if flight.jumps:
                yield from fly(moved, y, -jumping.jump_speed, Flight(flight.jumps - 1, flight.ladder, False))
            if flight.can_cut:
                yield from fly(moved, y, speed * jumping.jump_cut, flight._replace(can_cut=False))
            moved &= ~ladders_at(y).get(flight.ladder, 0)
        else:
            held = floor_at(y) if mode == "ground" else on_ladder(y)
            yield state, moved & held
            yield ("ground", y, 0, None), moved & floor_at(y)
            for ladder, on in ladders_at(y).items() if mode == "ladder" else [(None, mask)]:
                was = mask & on
                if leaving := (was | was << 1 | was >> 1) & moved:
                    flight = Flight(jumping.air_jumps, ladder, False)
                    yield from fly(leaving & ~held, y, 0, flight)
                    can_cut = jumping.jump_cut is not None
                    yield from fly(leaving, y, -jumping.jump_speed, flight._replace(can_cut=can_cut))
                    if mode == "ground":
                        yield from fly(leaving & platforms[int(y + TALL) // TILE], y, 0, flight, True)
        if jumping.climb_speed and moved & on_ladder(y):
            for step in -1, 1:
                to = round(y) + step * round(jumping.climb_speed * DT)
                yield ("ladder", to, 0, None), moved & on_ladder(y) & on_ladder(to) & free(to)

    first = ("ground", start[1], 0, None)
    frontier = {first: 1 << int(start[0]) // 2}
    seen, landings, frame = dict(frontier), [], 0
    while frontier:
        landings += [(frame * DT, state[1], mask) for state, mask in frontier.items() if state[0] == "ground"]
        frame, before, frontier = frame + 1, frontier, {}
        for each in before.items():
            for state, mask in press(*each):
                if mask and (new := mask & safe(state[1]) & ~seen.get(state, 0)):
                    seen[state] = seen.get(state, 0) | new
                    frontier[state] = frontier.get(state, 0) | new

    def seconds_to(point):
        bit = 1 << int(point[0]) // 2
        return next((seconds for seconds, y, mask in landings if y == point[1] and mask & bit), math.inf)

    return seconds_to
