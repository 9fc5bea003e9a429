"""Backdrop: the part of a map that never changes, drawn once in squares and then only copied."""

from dataclasses import replace
from functools import lru_cache
from itertools import product

import pygame
import shapely

import trinav
import trinav.pygame
from trinav.tiled import Art

from ..rules.setting import HEIST_ROLES, Setting
from .canvas import Canvas
from .colours import NIGHT
from .tiles import Tiles

SQUARE = 384
FLAT = {"floor": (104, 110, 150), "wall": (38, 34, 64), "terrain": (66, 118, 104)}
RIM = (176, 170, 220)
#: Over art, the walls are a veil. The key colour shows nothing.
CLEAR, VEIL, VEIL_ALPHA = (255, 0, 255), (16, 10, 48), 130
#: The opacity of the storeys above the player's.
OVERHEAD = 0.25


def _seen_from(art: Art, report: trinav.Report) -> Art:
    """The layers from the lowest storey up, with those overhead faded."""
    if not report.storeys:
        return art
    heights: dict[str | None, int] = {name: number for number, name in enumerate(report.storeys)}
    layers = [
        replace(layer, opacity=layer.opacity * OVERHEAD)
        if heights[layer.storey] > heights[report.storey]
        else layer
        for layer in sorted(art.layers, key=lambda layer: heights[layer.storey])
    ]
    return replace(art, layers=tuple(layers))


class Backdrop:
    """The map's own art, over flat shapes that show wherever it has none."""

    def __init__(self, art: Art, setting: Setting, is_heist: bool = False) -> None:
        level = setting.level
        roles = ("player", *HEIST_ROLES) if is_heist else ("player",)
        moving = [thing for name in setting.storeys for thing in setting.of(name).find(*roles)]
        # A door that leads to another map never opens or shuts, so it keeps its art.
        doors = shapely.STRtree([door.shape for door in level.doors])
        moving += [thing for thing in setting.find("door") if len(doors.query(thing.shape))]
        self._tiles = Tiles(
            _seen_from(art, level.report), left_out={(thing.map, thing.id) for thing in moving}
        )
        self._colour = art.background[:3] if art.background else NIGHT
        # Doors and portals are left out, because the game draws those as they change.
        self._level = trinav.Level(level.walkable, bounds=level.bounds, terrain=level.terrain)
        floors = [setting.of(name).level.walkable for name in setting.storeys]
        height = setting.storeys.index(setting.name)
        self._floors_below, self._floors_above = floors[:height], floors[height + 1 :]
        self._edges = level.walkable.boundary
        self._square = lru_cache(128)(self._draw_square)

    def draw(self, canvas: Canvas, show_walls: bool) -> None:
        width, height = canvas.surface.get_size()
        xs = range(canvas.left // SQUARE * SQUARE, canvas.left + width, SQUARE)
        ys = range(canvas.top // SQUARE * SQUARE, canvas.top + height, SQUARE)
        for x, y in product(xs, ys):
            canvas.surface.blit(
                self._square(x, y, canvas.zoom, show_walls), (x - canvas.left, y - canvas.top)
            )

    def _draw_square(self, x: int, y: int, zoom: float, show_walls: bool) -> pygame.Surface:
        square = pygame.Surface((SQUARE, SQUARE))
        square.fill(self._colour)
        offset = (x / zoom, y / zoom)
        if show_walls or self._tiles.has_gaps:
            trinav.pygame.draw_level(square, self._level, offset, zoom, **FLAT)
            for floor in self._floors_below:
                trinav.pygame.draw_shape(square, floor, offset, zoom, color=(*FLAT["floor"], 80))
        if self._tiles.draw(square, (x, y), zoom) and show_walls:
            veil = pygame.Surface((SQUARE, SQUARE))
            veil.fill(CLEAR)
            trinav.pygame.draw_level(
                veil, self._level, offset, zoom, floor=CLEAR, terrain=CLEAR, wall=VEIL, forbidden=VEIL
            )
            veil.set_colorkey(CLEAR)
            veil.set_alpha(VEIL_ALPHA)
            square.blit(veil, (0, 0))
        if show_walls:
            for floor in self._floors_above:
                trinav.pygame.draw_shape(square, floor, offset, zoom, color=(*RIM, 70))
            self._draw_edges(square, x, y, zoom)
        return square

    def _draw_edges(self, square: pygame.Surface, x: int, y: int, zoom: float) -> None:
        """Outlines the floor, since a thin wall has no area to show."""
        area = square.get_rect(topleft=(x, y)).inflate(4, 4)
        bounds = [side / zoom for side in (*area.topleft, *area.bottomright)]
        for edge in shapely.get_parts(shapely.clip_by_rect(self._edges, *bounds)):
            pygame.draw.lines(square, RIM, False, (shapely.get_coordinates(edge) * zoom - (x, y)).tolist(), 2)
