"""FloorUnion: joins new floor to the floor's walls, looking only at those near it.

The old walls and the new outline are cut where they meet, at points that both then share, so the rings stay closed.
A piece of old wall goes if it lies in or on the new floor. A piece of the outline stays unless old floor lies beyond.
"""

from __future__ import annotations

import math

from ..._core.stack import Stack
from .raster import Raster
from .wall_index import FLOOR, WallIndex

# A piece is judged at this share of its length, where no map would have a corner in line with it.
_PROBE = 0.4371


class FloorUnion:
    """The outline is the one that `raster` has loaded as floor."""

    def __init__(self, walls: WallIndex, raster: Raster) -> None:
        self.walls = walls
        self.raster = raster
        self.tolerance = 2 * self.walls.epsilon
        self.x = self.y = 0.0

    def join(self, new_walls: Stack) -> None:
        """Puts into `new_walls` those that it adds to the index."""
        walls, raster = self.walls, self.raster
        walls.floor_only = True
        for at in range(0, 4 * raster.wall_count, 2):
            self._snap(at)
        # (distance from the first end, x, y) of each place to cut, for each old wall that the floor may cover.
        cuts: dict[int, list[tuple[float, float, float]]] = {}
        for slot in range(self._gather_covered()):
            cuts[walls.found[slot]] = []
        added = []
        for at in range(0, 4 * raster.wall_count, 4):
            a_x, a_y, b_x, b_y = (
                raster.walls[at],
                raster.walls[at + 1],
                raster.walls[at + 2],
                raster.walls[at + 3],
            )
            own: list[tuple[float, float, float]] = []
            for slot in range(walls.gather(a_x, a_y, b_x, b_y, self.tolerance)):
                wall = walls.found[slot]
                self._meet(a_x, a_y, b_x, b_y, own, wall, cuts.setdefault(wall, []))
            for piece in self._pieces(a_x, a_y, b_x, b_y, own):
                self._probe(piece, -1)
                if not walls.is_free(self.x, self.y):
                    added.append(piece)
        walls.floor_only = False
        for wall, places in cuts.items():
            at = 4 * wall
            pieces = self._pieces(
                walls.ends[at], walls.ends[at + 1], walls.ends[at + 2], walls.ends[at + 3], places
            )
            kept = []
            for piece in pieces:
                if not self._is_covered(piece, -1) and not self._is_covered(piece, 1):
                    kept.append(piece)
            if len(kept) < len(pieces) or len(pieces) > 1:
                walls.remove(wall)
                added += kept
        for a_x, a_y, b_x, b_y in added:
            new_walls.push(walls.add(a_x, a_y, b_x, b_y, FLOOR))

    def _snap(self, at: int) -> None:
        """Moves an end of an edge onto an old corner that it misses only by rounding."""
        walls = self.walls
        x, y = self.raster.walls[at], self.raster.walls[at + 1]
        for slot in range(walls.gather(x, y, x, y, self.tolerance)):
            corner = 4 * walls.found[slot]
            if (
                max(math.fabs(walls.ends[corner] - x), math.fabs(walls.ends[corner + 1] - y))
                <= self.tolerance
            ):
                self.raster.walls[at], self.raster.walls[at + 1] = walls.ends[corner], walls.ends[corner + 1]

    def _meet(
        self,
        a_x: float,
        a_y: float,
        b_x: float,
        b_y: float,
        own: list[tuple[float, float, float]],
        wall: int,
        other: list[tuple[float, float, float]],
    ) -> None:
        """Notes where an edge and an old wall must be cut because of each other."""
        walls, at = self.walls, 4 * wall
        c_x, c_y, d_x, d_y = walls.ends[at], walls.ends[at + 1], walls.ends[at + 2], walls.ends[at + 3]
        touches = self._touch(a_x, a_y, b_x, b_y, own, c_x, c_y) + self._touch(
            a_x, a_y, b_x, b_y, own, d_x, d_y
        )
        touches += self._touch(c_x, c_y, d_x, d_y, other, a_x, a_y)
        touches += self._touch(c_x, c_y, d_x, d_y, other, b_x, b_y)
        if not touches and walls.crosses(a_x, a_y, b_x, b_y, c_x, c_y, d_x, d_y):
            turn = (b_x - a_x) * (d_y - c_y) - (b_y - a_y) * (d_x - c_x)
            share = ((c_x - a_x) * (d_y - c_y) - (c_y - a_y) * (d_x - c_x)) / turn
            x = c_x if c_x == d_x else a_x + share * (b_x - a_x)
            y = c_y if c_y == d_y else a_y + share * (b_y - a_y)
            own.append((math.fabs(x - a_x) + math.fabs(y - a_y), x, y))
            other.append((math.fabs(x - c_x) + math.fabs(y - c_y), x, y))

    def _touch(
        self,
        a_x: float,
        a_y: float,
        b_x: float,
        b_y: float,
        places: list[tuple[float, float, float]],
        x: float,
        y: float,
    ) -> int:
        """1 if the point lies on the segment, which is then cut there."""
        if self.walls.distance_to(a_x, a_y, b_x, b_y, x, y) > self.tolerance:
            return 0
        if (x != a_x or y != a_y) and (x != b_x or y != b_y):
            places.append((math.fabs(x - a_x) + math.fabs(y - a_y), x, y))
        return 1

    def _pieces(
        self, a_x: float, a_y: float, b_x: float, b_y: float, places: list[tuple[float, float, float]]
    ) -> list[tuple[float, float, float, float]]:
        places.sort()
        places.append((0.0, b_x, b_y))
        pieces = []
        for _, x, y in places:
            if x != a_x or y != a_y:
                pieces.append((a_x, a_y, x, y))
                a_x, a_y = x, y
        return pieces

    def _probe(self, piece: tuple[float, float, float, float], side: int) -> None:
        """Sets `x` and `y` to a place just off a piece: on its free side for 1, and on the other for -1."""
        a_x, a_y, b_x, b_y = piece
        across, down = b_x - a_x, b_y - a_y
        shift = side * 3 * self.tolerance / math.sqrt(across * across + down * down)
        self.x, self.y = a_x + _PROBE * across - shift * down, a_y + _PROBE * down + shift * across

    def _is_covered(self, piece: tuple[float, float, float, float], side: int) -> bool:
        """Whether the new floor lies on that side of a piece."""
        self._probe(piece, side)
        raster, is_inside = self.raster, False
        for at in range(0, 4 * raster.wall_count, 4):
            a_x, a_y, b_x, b_y = (
                raster.walls[at],
                raster.walls[at + 1],
                raster.walls[at + 2],
                raster.walls[at + 3],
            )
            if (a_y > self.y) != (b_y > self.y) and self.x < a_x + (self.y - a_y) * (b_x - a_x) / (b_y - a_y):
                is_inside = not is_inside
        return is_inside

    def _gather_covered(self) -> int:
        """Gathers the old walls that meet the box around the outline."""
        raster = self.raster
        left = top = 1e300
        right = bottom = -1e300
        for at in range(0, 4 * raster.wall_count, 4):
            left, right = min(left, raster.walls[at]), max(right, raster.walls[at])
            top, bottom = min(top, raster.walls[at + 1]), max(bottom, raster.walls[at + 1])
        return self.walls.gather_box(left, top, right, bottom)
