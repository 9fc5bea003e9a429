"""Tiling: where a map's tiles lie, in any orientation."""

from __future__ import annotations

from typing import NamedTuple

from .._core.arguments import Point

#: What a map staggers.
NOTHING, ROWS, COLUMNS = range(3)


class Tiling(NamedTuple):
    """Equal tiles, whose centres are `centre + u * across + v * down` for whole u and v. All is in pixels.

    Where nothing is staggered, (u, v) is the tile's own number. A pickled `Level` names this class.
    """

    centre: Point
    across: Point
    down: Point
    #: A tile's four or six corners, in order around its centre and measured from it.
    corners: tuple[Point, ...]
    #: (column, row, columns, rows) of the map's tiles.
    region: tuple[int, int, int, int] = (0, 0, 0, 0)
    stagger: int = NOTHING
    #: 1 if the even rows or columns are the shifted ones.
    shifts_even: int = 0

    @classmethod
    def of_parallelograms(cls, corner: Point, across: Point, down: Point) -> Tiling:
        """Tile (0, 0) has its first corner at `corner`."""
        corners = tuple(
            (u * across[0] + v * down[0], u * across[1] + v * down[1])
            for u, v in ((0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5))
        )
        return cls((corner[0] + corners[0][0], corner[1] + corners[0][1]), across, down, corners)

    def scaled(self, scale: float) -> Tiling:
        centre, across, down, *corners = ((x * scale, y * scale) for x, y in (*self[:3], *self.corners))
        return self._replace(centre=centre, across=across, down=down, corners=tuple(corners))
