"""Sparks, ripples and floating words."""

import math
import random
from dataclasses import dataclass

import pygame

from .camera import Point
from .canvas import Canvas
from .colours import Colour

LIFETIME = 0.6


@dataclass
class _Effect:
    point: Point
    colour: Colour
    #: Where each spark ends up, in pixels of art from the point. With none, the effect is a ripple.
    sparks: list[Point]
    text: str
    age: float = 0


class Effects:
    """Short-lived decoration, which has no part in the rules."""

    def __init__(self) -> None:
        self._effects: list[_Effect] = []
        self._rng = random.Random(0)

    def ripple(self, point: Point, colour: Colour) -> None:
        self._effects.append(_Effect(point, colour, [], ""))

    def burst(self, point: Point, colour: Colour, text: str = "") -> None:
        flights = [(self._rng.uniform(0, math.tau), self._rng.uniform(8, 24)) for _ in range(18)]
        sparks = [(reach * math.cos(angle), reach * math.sin(angle)) for angle, reach in flights]
        self._effects.append(_Effect(point, colour, sparks, text))

    def update(self, dt: float) -> None:
        for effect in self._effects:
            effect.age += dt / LIFETIME
        self._effects = [effect for effect in self._effects if effect.age < 1]

    def draw(self, canvas: Canvas) -> None:
        for effect in self._effects:
            spread = 1 - (1 - effect.age) ** 3
            x, y = canvas.at(effect.point)
            side = canvas.thick(2.5 * (1 - effect.age))
            for across, down in effect.sparks:
                spark = (x + across * spread * canvas.scale, y + down * spread * canvas.scale, side, side)
                pygame.draw.rect(canvas.surface, effect.colour, spark)
            if not effect.sparks:
                canvas.ring(effect.point, 8 * (1 - spread) + 2, effect.colour)
            if effect.text:
                canvas.label(effect.text, effect.point, effect.colour, lift=14 + 10 * spread)
