"""Endpoints: from a point that a user gave, to a place to stand and the cell that it joins."""

from __future__ import annotations

import math

from ..._core.arguments import Point
from .jump_table import JumpTable
from .wall_index import WallIndex

_RAYS = 128
_MOST_MOVES = 48


class End:
    """Where a path starts or stops.

    `point` is in pixels. `x` and `y` are the same place on the plane, moved slightly off any wall that it lies on.
    """

    point: Point
    x: float
    y: float
    cell: int


class Endpoints:
    """Places ends on one grid."""

    def __init__(self, table: JumpTable, walls: WallIndex) -> None:
        self.table = table
        self.walls = walls
        self.body = self.walls.body
        self.radius = self.body.whole_radius
        self.layout = self.table.layout
        self.epsilon = self.layout.epsilon
        #: The place that is being worked on.
        self.x = self.y = 0.0
        self.best_x = self.best_y = self.away_x = self.away_y = 0.0

    def place(self, point: Point, other: Point, spare: End | None = None) -> End | None:
        """The end for a point. None if it is off the floor, over two radii from any room, or sees no open cell.

        One on a line between cells takes the cell toward the `other` end, so that the path does not overshoot.
        It fills in `spare`, if there is one, in place of a new object.
        """
        layout, epsilon = self.layout, self.epsilon
        self.x = x = layout.plane_x(point[0])
        self.y = y = layout.plane_y(point[1])
        if not self._is_on_map():
            return None
        cell = layout.cell_at(
            x - epsilon if other[0] < point[0] else x + epsilon,
            y - epsilon if other[1] < point[1] else y + epsilon,
        )
        is_open = cell >= 0 and self.table.is_open_for(cell, self.walls.keys)
        is_floor = is_open and not self.walls.has_thin
        if is_open:
            centre_x = layout.centre_x(layout.found_u, layout.found_v)
            centre_y = layout.centre_y(layout.found_u, layout.found_v)
            way_out = layout.way_out(x - centre_x, y - centre_y)
            if way_out > 1 - 4 * epsilon:
                share = (1 - 4 * epsilon) / way_out
                self.x, self.y = centre_x + share * (x - centre_x), centre_y + share * (y - centre_y)
            if (is_floor and self.radius == 0) or self.walls.is_clear(
                self.x, self.y, centre_x, centre_y, True
            ):
                return self._end(point, cell, spare)
        if not is_floor and not self._find_floor():
            return None
        x, y = self.x, self.y
        if self.radius > 0 and not self.walls.is_clear(x, y, x, y, True):
            if not self._stand_near(x, y):
                # There is no room just here, so close in from the nearest place where there is.
                self.x, self.y = x, y
                cell = self.nearest_in_sight(False)
                if cell < 0:
                    return None
                self.centre(cell)
                if not self._stand_near(x, y):
                    self.centre(cell)
            if (self.x - x) ** 2 + (self.y - y) ** 2 > (2.001 * self.radius) ** 2:
                return None
            point = layout.pixel(self.x, self.y)
        cell = self.nearest_in_sight(True)
        return self._end(point, cell, spare) if cell >= 0 else None

    def stand_on_floor(self, x: float, y: float) -> bool:
        """Makes this the place that is worked on, and gives whether it is on free floor."""
        self.x, self.y = x, y
        return self._is_on_map() and self._find_floor()

    def centre(self, cell: int) -> End:
        """The end in the middle of an open cell."""
        column, row = cell % self.table.width, cell // self.table.width
        self.x, self.y = self.layout.centre_x(column, row), self.layout.centre_y(column, row)
        return self._end(self.layout.centre(cell), cell, None)

    def leg(self, end: End) -> float:
        """The distance from an end to its cell's centre."""
        column, row = end.cell % self.table.width, end.cell // self.table.width
        across, down = end.x - self.layout.centre_x(column, row), end.y - self.layout.centre_y(column, row)
        return math.sqrt(across * across + down * down)

    def _is_on_map(self) -> bool:
        return 0.5 < self.x < self.layout.plane_width - 0.5 and 0.5 < self.y < self.layout.plane_height - 0.5

    def _end(self, point: Point, cell: int, spare: End | None) -> End:
        end = End.__new__(End) if spare is None else spare
        end.point, end.x, end.y, end.cell = point, self.x, self.y, cell
        return end

    def _find_floor(self) -> bool:
        """Whether the place is on the floor. One on a wall moves slightly to its free side."""
        walls, epsilon, x, y = self.walls, self.epsilon, self.x, self.y
        touching = []
        for slot in range(walls.gather(x, y, x, y, epsilon)):
            if walls.distance(walls.found[slot], x, y) < 2 * epsilon:
                touching.append(walls.found[slot])
        for wall in touching:
            a_x, a_y = walls.ends[4 * wall], walls.ends[4 * wall + 1]
            across, down = walls.ends[4 * wall + 2] - a_x, walls.ends[4 * wall + 3] - a_y
            length = math.sqrt(across * across + down * down)
            across, down = across / length, down / length
            # Keeping away from the wall's ends finds the floor in a sharp corner too.
            inset = min(length / 2, 1000 * epsilon, 0.1)
            along = min(max((x - a_x) * across + (y - a_y) * down, inset), length - inset)
            self.x, self.y = (
                a_x + along * across - 5 * epsilon * down,
                a_y + along * down + 5 * epsilon * across,
            )
            if walls.is_free(self.x, self.y):
                return True
        return not touching and walls.is_free(x, y)

    def _stand_near(self, x: float, y: float) -> bool:
        """Moves the place as near to (x, y) as a body can stand, and gives whether it found room.

        Seen from the place, each wall allows a half-plane, which is exact for a straight wall and too small
        around a corner. So the place moves to the best point in all of them, and looks again.
        """
        walls, radius = self.walls, self.radius
        for _ in range(_MOST_MOVES):
            count = self._gather_foremost()
            self.best_x, self.best_y = x, y
            for slot in range(count):
                if self._depth(slot, self.best_x, self.best_y) > self.epsilon and not self._slide(slot, x, y):
                    return False
            across, down = self.best_x - self.x, self.best_y - self.y
            distance = math.sqrt(across * across + down * down)
            share = radius / distance if distance > radius else 1.0  # no wall further off was looked at
            self.x += share * across
            self.y += share * down
            if distance <= self.epsilon:
                break
        return walls.is_clear(self.x, self.y, self.x, self.y, True) and walls.is_clear(
            x, y, self.x, self.y, False
        )

    def _gather_foremost(self) -> int:
        """Gathers the near walls, nearest first, less each that lies wholly behind a nearer one's half-plane.

        Those would only take room away, and how much would depend on where edits have cut a wall in pieces.
        """
        walls = self.walls
        count = walls.gather(self.x, self.y, self.x, self.y, 2 * self.radius)
        kept = 0
        while True:
            nearest, least = -1, 2 * self.radius
            for slot in range(kept, count):
                distance = walls.distance(walls.found[slot], self.x, self.y)
                if 0 < distance < least:
                    nearest, least = slot, distance
            if nearest < 0:
                return kept
            wall = walls.found[nearest]
            walls.found[nearest], walls.found[kept] = walls.found[kept], wall
            self._depth(kept, self.x, self.y)
            kept += 1
            for slot in range(count - 1, kept - 1, -1):
                if self._is_behind(4 * walls.found[slot]) and self._is_behind(4 * walls.found[slot] + 2):
                    count -= 1
                    walls.found[slot] = walls.found[count]

    def _is_behind(self, at: int) -> bool:
        """Whether the point at `walls.ends[at]` is on or behind the wall that `_depth` last looked at."""
        walls = self.walls
        across, down = walls.ends[at] - walls.near_x, walls.ends[at + 1] - walls.near_y
        return across * self.away_x + down * self.away_y <= self.epsilon

    def _slide(self, slot: int, x: float, y: float) -> bool:
        """Finds the point nearest to (x, y) on the edge of one half-plane, within those before it, if any."""
        depth = self._depth(slot, x, y)
        x, y = x + depth * self.away_x, y + depth * self.away_y
        along_x, along_y = -self.away_y, self.away_x
        low, high = -1e300, 1e300
        for other in range(slot):
            depth = self._depth(other, x, y)
            gain = along_x * self.away_x + along_y * self.away_y
            if gain > 1e-9:
                low = max(low, depth / gain)
            elif gain < -1e-9:
                high = min(high, depth / gain)
            elif depth > self.epsilon:
                return False
        shift = min(max(0.0, low), high)
        self.best_x, self.best_y = x + shift * along_x, y + shift * along_y
        return low <= high + self.epsilon

    def _depth(self, slot: int, x: float, y: float) -> float:
        """How far a point is outside a gathered wall's half-plane. `away_x` and `away_y` lead back in."""
        walls = self.walls
        wall = walls.found[slot]
        if self.body.is_box:
            return self._face(wall) - (x - walls.near_x) * self.away_x - (y - walls.near_y) * self.away_y
        distance = walls.distance(wall, self.x, self.y)
        self.away_x, self.away_y = (self.x - walls.near_x) / distance, (self.y - walls.near_y) / distance
        return self.radius - (x - walls.near_x) * self.away_x - (y - walls.near_y) * self.away_y

    def _face(self, wall: int) -> float:
        """Chooses the half-plane of a wall for a box, and gives how far the box reaches toward the wall.

        The place may leave along the wall's normal or along an axis. It takes whichever has the most room.
        """
        walls, at = self.walls, 4 * wall
        a_x, a_y, b_x, b_y = walls.ends[at], walls.ends[at + 1], walls.ends[at + 2], walls.ends[at + 3]
        length = math.sqrt((b_x - a_x) * (b_x - a_x) + (b_y - a_y) * (b_y - a_y))
        most, margin = -1e300, 0.0
        for way in range(6):
            sign = 1.0 - 2 * (way & 1)
            away_x = sign * ((a_y - b_y) / length if way < 2 else 1.0 if way < 4 else 0.0)
            away_y = sign * ((b_x - a_x) / length if way < 2 else 0.0 if way < 4 else 1.0)
            from_a = (self.x - a_x) * away_x + (self.y - a_y) * away_y
            from_b = (self.x - b_x) * away_x + (self.y - b_y) * away_y
            reach = self.body.extent(away_x, away_y, walls.slack(wall) - self.body.hair)
            if min(from_a, from_b) > 0 and min(from_a, from_b) - reach > most:
                most, margin = min(from_a, from_b) - reach, reach
                self.away_x, self.away_y = away_x, away_y
                walls.near_x, walls.near_y = (a_x, a_y) if from_a < from_b else (b_x, b_y)
        return margin

    def nearest_in_sight(self, as_body: bool) -> int:
        """Looks through ever larger rings of cells, for as long as anything that far off can be seen."""
        table, layout, keys = self.table, self.layout, self.walls.keys
        home_column = int(min(max(layout.u_at(self.x, self.y), 0.0), table.width - 1.0))
        home_row = int(min(max(layout.v_at(self.x, self.y), 0.0), table.height - 1.0))
        # The least distance between one ring and the next.
        pitch = 1 / math.sqrt(
            max(
                layout.u_x * layout.u_x + layout.u_y * layout.u_y,
                layout.v_x * layout.v_x + layout.v_y * layout.v_y,
            )
        )
        best, least = -1, 1e300
        horizon = 4
        for ring in range(max(table.width, table.height)):
            if (ring - 0.5) * pitch > least:
                break
            if ring > horizon and best < 0:
                if not self._sees_beyond(horizon * pitch / 2):
                    break
                horizon *= 2
            for row in range(max(home_row - ring, 0), min(home_row + ring + 1, table.height)):
                stride = 1 if row == home_row - ring or row == home_row + ring else 2 * ring
                column = home_column - ring
                while column <= home_column + ring:
                    if 0 <= column < table.width and table.is_open_for(row * table.width + column, keys):
                        x, y = layout.centre_x(column, row), layout.centre_y(column, row)
                        across, down = x - self.x, y - self.y
                        distance = math.sqrt(across * across + down * down)
                        if distance < least and self.walls.is_clear(self.x, self.y, x, y, as_body):
                            best, least = row * table.width + column, distance
                    column += stride
        return best

    def _sees_beyond(self, distance: float) -> bool:
        for ray in range(_RAYS):
            angle = ray * 6.283185307179586 / _RAYS
            to_x, to_y = self.x + distance * math.cos(angle), self.y + distance * math.sin(angle)
            if self.walls.is_clear(self.x, self.y, to_x, to_y, False):
                return True
        return False
