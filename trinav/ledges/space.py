"""Space: the blocks of a level for one size of body, which can be looked up by place."""

from __future__ import annotations

import math
from typing import Any

from .._core.arguments import Point
from ..geometry.parts import Bounds
from .kinds import Matter
from .parts import Block, Ledge, new_block
from .physique import Physique

SOLID, HAZARD, PLATFORM, RUNG = Matter.SOLID, Matter.HAZARD, Matter.PLATFORM, Matter.RUNG
NEVER = float("inf")
#: The steepest slope that is stood on: 50°, and a little for rounding.
STEEPEST = math.tan(math.radians(50.01))
#: A cell's side in bodies, and the most cells along the level.
_CELL_BODIES, _MOST_CELLS = 2.5, 256
_MOST_STAIRS = 4096


class Space:
    """A grid of cells, each with the blocks that meet it. What lies outside the grid is in its outermost cells."""

    def __init__(self, physique: Physique, bounds: Bounds) -> None:
        self.physique = physique
        self.left, self.top, right, bottom = bounds
        #: Below this, a body has fallen out of the map.
        self.pit = bottom + physique.half_height
        body = 2.0 * max(physique.half_width, physique.half_height)
        self.side = max(_CELL_BODIES * body, max(right - self.left, bottom - self.top) / _MOST_CELLS)
        self.columns = int((right - self.left) / self.side) + 1
        self.rows = int((bottom - self.top) / self.side) + 1
        self.cells: list[Any] = [None] * (self.columns * self.rows)
        #: What `look` has found: as many as it says, from the front.
        self.found: list[Block] = []
        self._looks = 0

    def column_of(self, x: float) -> int:
        return int(min(max((x - self.left) / self.side, 0.0), self.columns - 1.0))

    def row_of(self, y: float) -> int:
        return int(min(max((y - self.top) / self.side, 0.0), self.rows - 1.0))

    def add(self, block: Block) -> None:
        for row in range(self.row_of(block.top), self.row_of(block.bottom) + 1):
            for column in range(self.column_of(block.left), self.column_of(block.right) + 1):
                cell = self.cells[row * self.columns + column]
                if cell is None:
                    self.cells[row * self.columns + column] = [block]
                else:
                    cell.append(block)

    def remove(self, block: Block) -> None:
        for row in range(self.row_of(block.top), self.row_of(block.bottom) + 1):
            for column in range(self.column_of(block.left), self.column_of(block.right) + 1):
                self.cells[row * self.columns + column].remove(block)

    def look(self, left: float, top: float, right: float, bottom: float) -> int:
        """Puts the blocks that meet a box in `found`, and gives their number."""
        self._looks += 1
        count = 0
        first, last = self.column_of(left), self.column_of(right)
        for row in range(self.row_of(top), self.row_of(bottom) + 1):
            for column in range(first, last + 1):
                cell = self.cells[row * self.columns + column]
                if cell is None:
                    continue
                for block in cell:
                    is_apart = (
                        (block.left > right)
                        | (block.right < left)
                        | (block.top > bottom)
                        | (block.bottom < top)
                    )
                    if not (is_apart | (block.found_in == self._looks)):
                        block.found_in = self._looks
                        if count == len(self.found):
                            self.found.append(block)
                        self.found[count] = block
                        count += 1
        return count

    def near(self, left: float, top: float, right: float, bottom: float) -> list[Block]:
        count = self.look(left, top, right, bottom)
        return self.found[:count]

    def blocks_of(self, from_x: float, from_y: float, to_x: float, to_y: float, matter: int) -> list[Block]:
        """The blocks of an edge that has its matter below it when it runs to the right. They are not added yet."""
        physique = self.physique
        run, rise = to_x - from_x, to_y - from_y
        is_gentle = run > 0.0 and abs(rise) <= STEEPEST * run
        if matter == PLATFORM and not is_gentle:
            return []
        if run == 0.0 and 0.0 < abs(rise) < 2.0 * physique.half_height - physique.lip:
            return []  # the blocks of the edges before and after it cover it
        # A hazard is not even touched.
        wide = physique.half_width + (physique.lip if matter == HAZARD else 0.0)
        tall = physique.half_height + (physique.lip if matter == HAZARD else 0.0)
        count = int(min(min(abs(run), abs(rise)) / physique.stair, _MOST_STAIRS)) + 1
        blocks = []
        for piece in range(count):
            x, y = from_x + run * piece / count, from_y + rise * piece / count
            next_x = to_x if piece == count - 1 else from_x + run * (piece + 1) / count
            next_y = to_y if piece == count - 1 else from_y + rise * (piece + 1) / count
            left, right = min(x, next_x), max(x, next_x)
            block = new_block(left - wide, min(y, next_y) - tall, right + wide, max(y, next_y) + tall, matter)
            is_highest = piece == (0 if rise > 0.0 else count - 1)
            if abs(run) > physique.epsilon and abs(rise) > physique.epsilon:
                block.slope = rise / run
                block.peak_x = left + wide if block.slope > 0.0 else right - wide
                block.trough_x = right - wide if block.slope > 0.0 else left + wide
            if matter == PLATFORM:
                block.bottom = block.top + abs(next_y - y) + physique.lip
                if block.slope > 0.0 and not is_highest:
                    block.left = block.peak_x - 2.0 * physique.lip
                elif block.slope < 0.0 and not is_highest:
                    block.right = block.peak_x + 2.0 * physique.lip
            block.is_ceiling = run < 0.0 and block.slope == 0.0
            if is_gentle and matter != HAZARD:
                block.floor_left, block.floor_right = block.left, block.right
            elif matter == SOLID and run > 0.0 and is_highest and block.slope != 0.0:
                # The box can rest on the tip of a steep edge.
                block.floor_left = block.left if rise > 0.0 else block.peak_x
                block.floor_right = block.peak_x if rise > 0.0 else block.right
            blocks.append(block)
        return blocks

    def bare_parts(self, block: Block) -> list[Ledge]:
        """New ledges for those parts of a block's floor that no other block covers."""
        epsilon, y, left = self.physique.epsilon, block.top, block.floor_left
        covers = []
        # On a slope the body is lower than the stair, where a hazard may reach it.
        lowest = min(max(block.top_at(left), block.top_at(block.floor_right)), y + self.physique.stair)
        for index in range(self.look(left, y, block.floor_right, lowest)):
            other = self.found[index]
            feet = lowest if other.matter == HAZARD else y
            if other.matter <= HAZARD and other.top < feet - epsilon and other.bottom > y + epsilon:
                covers.append((other.left, other.right))
        covers.sort()
        covers.append((NEVER, NEVER))
        ledges = []
        is_open = True
        for cover_left, cover_right in covers:
            if cover_left >= left - epsilon and left <= block.floor_right:
                ledge = Ledge(block, left, max(min(cover_left, block.floor_right), left))
                if self._trim(ledge, block, is_open, cover_left >= block.floor_right - epsilon):
                    ledges.append(ledge)
            if cover_right > left + epsilon:
                left, is_open = cover_right, False
        return ledges

    def _trim(self, ledge: Ledge, block: Block, opens_left: bool, opens_right: bool) -> bool:
        """Marks the ends that are fallen off, and keeps the body from the very brink. Says whether any is left."""
        lip = self.physique.lip
        inset = 0.0 if block.matter == RUNG else lip
        if opens_left and block.floor_left == block.left:
            ledge.left_brink = block.left
        if opens_right and block.floor_right == block.right:
            ledge.right_brink = block.right
        ledge.left = max(ledge.left, block.left + inset)
        ledge.right = min(ledge.right, block.right - inset)
        return ledge.left <= ledge.right

    def ledge_at(self, x: float, y: float, slack: float, on_ladder: bool) -> Ledge | None:
        """The ledge that a body stands on to within `slack`, or the rung that is nearest to one `on_ladder`."""
        physique = self.physique
        tall = physique.rung_gap if on_ladder else slack
        wide = slack + physique.lip
        best, least = None, NEVER
        for index in range(self.look(x - wide, y - tall, x + wide, y + tall + physique.stair)):
            block = self.found[index]
            if (block.matter == RUNG) != on_ladder:
                continue
            for ledge in block.ledges:
                nearest = ledge.nearest(x)
                aside, off = abs(nearest - x), abs(ledge.y_at(nearest) - y)
                # Where stairs meet, the body may be on the slope of the next one.
                fits = off <= tall + (physique.stair if ledge.slope != 0.0 else 0.0)
                if fits and aside <= wide and off + 2.0 * aside < least:
                    best, least = ledge, off + 2.0 * aside
        return best

    def ledge_under(self, x: float, y: float) -> Ledge | None:
        """Where a point means: on a ledge, on a ladder, or else on the ground under it. It may be at foot level."""
        physique = self.physique
        best = self.ledge_at(x, y, physique.lip, False)
        if best is not None:
            return best
        wide, feet = physique.half_width + 2.0 * physique.lip, y - physique.half_height - 2.0 * physique.lip
        least = ground = NEVER
        top = feet
        while top < self.pit and top <= min(least, ground):
            bottom = max(top, self.top) + self.side
            count = self.look(x - wide, top, x + wide, bottom)
            for index in range(count):
                block = self.found[index]
                # The point itself is over this one, so nothing lower is under it.
                is_over = block.left + physique.half_width <= x <= block.right - physique.half_width
                # A point on a floor is over it, and one on a ceiling is not.
                highest = feet if block.floor_left <= block.floor_right else feet + 4.0 * physique.lip
                if (
                    is_over
                    and block.matter != RUNG
                    and block.top_at(x + _downhill(block, physique)) >= highest
                ):
                    ground = min(ground, block.top + physique.stair)
                for ledge in block.ledges:
                    left = ledge.left - wide if ledge.left_brink == -NEVER else ledge.left_brink
                    right = ledge.right + wide if ledge.right_brink == NEVER else ledge.right_brink
                    highest = feet - (STEEPEST * wide + physique.stair if ledge.slope != 0.0 else 0.0)
                    rank = ledge.y + 2.0 * abs(ledge.nearest(x) - x)
                    if ledge.matter != RUNG and left <= x <= right and ledge.y >= highest and rank < least:
                        best, least = ledge, rank
            top = bottom
        if best is not None and best.y > ground:
            best = None
        if best is None or best.y > y + physique.lip:
            return self.ledge_at(x, y, 0.0, True) or best
        return best

    def place_on(self, ledge: Ledge, x: float, y: float) -> Point:
        """Where on a ledge a point means. On a ladder, that may be between two rungs."""
        x, gap = ledge.nearest(x), self.physique.rung_gap + self.physique.epsilon
        if ledge.matter == RUNG and 0.0 < abs(y - ledge.y) <= gap:
            beyond = ledge.y + (gap if y > ledge.y else -gap)
            for index in range(self.look(x, min(y, beyond), x, max(y, beyond))):
                block = self.found[index]
                for other in block.ledges:
                    if block.matter == RUNG and block.ladder == ledge.ladder and other.nearest(x) == x:
                        return (x, y)
        return (x, ledge.y_at(x))

    def beside(self, ledge: Ledge, side: int) -> Ledge | None:
        """The ledge onto which one walks off an end of another: the left with -1, and the right with 1."""
        for other in self.neighbours(ledge):
            if other.matter != RUNG and (other.right > ledge.right if side > 0 else other.left < ledge.left):
                return other
        return None

    def neighbours(self, ledge: Ledge) -> list[Ledge]:
        """Those onto which one walks from it."""
        lip = self.physique.lip + self.physique.epsilon
        tall = self.physique.stair + lip
        found = []
        for index in range(self.look(ledge.left - lip, ledge.y - tall, ledge.right + lip, ledge.y + tall)):
            block = self.found[index]
            for other in block.ledges:
                left, right = max(ledge.left, other.left), min(ledge.right, other.right)
                if other is not ledge and left <= right + lip and abs(other.y - ledge.y) <= tall:
                    high, low = (other, ledge) if other.y < ledge.y else (ledge, other)
                    # Where the higher one comes down farthest.
                    x = max(left, right) if high.slope > 0.0 else min(left, right)
                    if high.y_at(x) >= (low.y if high.slope != 0.0 else low.y_at(x)) - lip:
                        found.append(other)
        return found

    def overlaps(self, x: float, y: float, matter: int) -> bool:
        """Whether a body there is in a block of that matter."""
        epsilon = 2.0 * self.physique.epsilon
        for index in range(self.look(x, y, x, y)):
            block = self.found[index]
            is_between = block.matter == matter and block.left + epsilon < x < block.right - epsilon
            if is_between and block.top_at(x) + epsilon < y < block.bottom_at(x) - epsilon:
                return True
        return False

    def ways_out(self, x: float, y: float, reach: float) -> list[Point]:
        """The places within `reach` where a body touches solid blocks and is in none, nearest first."""
        blocks = [
            each for each in self.near(x - reach, y - reach, x + reach, y + reach) if each.matter == SOLID
        ]
        columns = {x, *[each.left for each in blocks], *[each.right for each in blocks]}
        places = []
        for column in columns:
            rows = {y}
            for block in blocks:
                if block.left <= column <= block.right:
                    rows.update((block.top_at(column), block.bottom_at(column)))
            for row in rows:
                distance = math.hypot(column - x, row - y)
                if distance <= reach and not self.overlaps(column, row, SOLID):
                    places.append((distance, row, column))
        return [(each[2], each[1]) for each in sorted(places)]


def _downhill(block: Block, physique: Physique) -> float:
    """How far aside a body stands whose corner is on a given point of a slope."""
    return physique.half_width if block.slope > 0.0 else -physique.half_width
