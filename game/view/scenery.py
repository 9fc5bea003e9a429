"""Draws the parts of a level that change: portals, doors and crates."""

import math

import pygame
import shapely

import trinav

from ..rules.play import Play
from .camera import Point
from .canvas import Canvas
from .colours import GOLD, INK, VIOLET, WOOD


class Scenery:
    """Remembers how far each door has swung."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._hinges = {name: _hinges(door) for name, door in play.world.doors.items()}
        self._swing = {name: float(door.is_open) for name, door in play.world.doors.items()}

    def update(self, dt: float) -> None:
        for name, door in self._play.world.doors.items():
            self._swing[name] = min(max(self._swing[name] + (4 if door.is_open else -12) * dt, 0), 1)

    def draw(self, canvas: Canvas) -> None:
        barricades = self._play.barricades
        for link in self._play.setting.level.links:
            for end in (link.a, link.b):
                canvas.sprite("portal", end, int(canvas.time * 12))
        for near, _ in self._play.setting.exits:
            canvas.sprite("portal", near, int(canvas.time * 12))
        for ramp in self._play.atlas.ramps if self._play.atlas else ():
            if self._play.setting.name in ramp.maps:
                canvas.shape(ramp.shape, VIOLET, 60)
        for name, (one, other) in self._hinges.items():
            angle = self._swing[name] * math.radians(100)
            if barricades.slammed.get(name, math.inf) < 1.5:  # it shakes before it opens
                angle += 0.08 * math.sin(canvas.time * 40)
            _draw_leaf(canvas, one, other, -angle)
            _draw_leaf(canvas, other, one, angle)
        for crate, seconds in barricades.crates.items():
            if seconds > 1.5 or seconds % 0.2 > 0.06:
                left, top, right, bottom = crate.shape.bounds
                canvas.sprite("crate", ((left + right) / 2, (top + bottom) / 2))


def _hinges(door: trinav.Door) -> tuple[Point, Point]:
    """The middles of the door's two short sides."""
    corners = shapely.get_coordinates(shapely.oriented_envelope(door.shape))
    middles = [(x, y) for x, y in ((corners[:-1] + corners[1:]) / 2).tolist()]
    return max((middles[0], middles[2]), (middles[1], middles[3]), key=lambda ends: math.dist(*ends))


def _draw_leaf(canvas: Canvas, hinge: Point, other: Point, angle: float) -> None:
    start = pygame.Vector2(canvas.at(hinge))
    along = (canvas.at(other) - start).rotate_rad(angle) / 2
    if not along:
        return
    across = along.normalize().rotate(90) * canvas.scale
    for colour, half_width, begin, end in ((INK, 3, 0, 1), (WOOD, 2, 0.06, 0.95), (GOLD, 2, 0.72, 0.82)):
        near, far, side = start + along * begin, start + along * end, across * half_width
        pygame.draw.polygon(canvas.surface, colour, [near - side, far - side, far + side, near + side])
    pygame.draw.line(canvas.surface, (116, 72, 44), start, start + along * 0.7, canvas.thick(0.7))
    canvas.dot(hinge, 2, (141, 143, 181), square=True)
