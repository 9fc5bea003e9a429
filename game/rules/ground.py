"""Ground: the terrain that the player paints and the walls that they dig, a tile at a time."""

import shapely
from shapely.geometry.base import BaseGeometry

import trinav

from .setting import Point

#: The cost of each kind of terrain that can be painted.
PAINTS = {"mud": 4, "road": 0.5}


class Ground:
    """Its tiles are the map's own, so they may be hexagons or diamonds."""

    def __init__(self, world: trinav.World, radius: float) -> None:
        self._world, self._radius = world, radius
        self._painted: dict[tuple[int, int], trinav.TerrainArea] = {}
        #: All that was dug, and all of each paint, in the order of drawing.
        self.shapes: dict[str, BaseGeometry] = {name: shapely.Polygon() for name in ("dug", *PAINTS)}

    def area_at(self, point: Point) -> trinav.TerrainArea | None:
        """The paint on the tile at a point."""
        cell = self._grid.cell_at(point) if self._painted else None
        return self._painted.get(cell) if cell else None

    def paint(self, point: Point, name: str | None) -> None:
        """Paints the floor of a tile, in place of any paint that it has. None wipes it."""
        cell, old = self._grid.cell_at(point), self.area_at(point)
        if cell is None or (old and old.name) == name:
            return
        tile = shapely.Polygon(self._grid.corners(cell))
        if old:
            self._painted.pop(cell).remove()
            self.shapes[old.name] -= tile
        if name and (floor := self._floor_of(tile)).area:
            self._painted[cell] = self._world.add_terrain(tile, PAINTS[name], name)
            self.shapes[name] |= floor

    def dig(self, point: Point) -> bool:
        """Turns a tile into floor. False if it holds no wall."""
        if (cell := self._grid.cell_at(point)) is None:
            return False
        tile = shapely.Polygon(self._grid.corners(cell))
        wall = tile - self._floor_of(tile)
        if wall.area < 1e-6 * tile.area:
            return False
        self._world.add_floor(tile)
        self.shapes["dug"] |= wall
        if area := self.area_at(point):
            self.shapes[area.name] |= tile
        return True

    @property
    def _grid(self) -> trinav.Grid:
        return self._world.grid(self._radius)

    def _floor_of(self, tile: shapely.Polygon) -> BaseGeometry:
        parts = shapely.get_parts([tile & self._world.level.walkable, tile & self.shapes["dug"]])
        return shapely.union_all(parts[shapely.area(parts) > 0])
