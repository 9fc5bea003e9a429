"""Reads Tiled maps: `load_map` gives the level, and `load_art` gives what it takes to draw it.

A file passes through `files` (XML or JSON), `parser` (pytmx) and `reader` into a `model`. From there `marks`,
`rules` and `unmarked` say what blocks, `layout` and `placement` say where objects lie, and `parts`, `loader` and
`art` put them together.
"""

from .art import Art, ArtLayer, Sprite, load_art
from .loader import load_map

__all__ = ["Art", "ArtLayer", "Sprite", "load_art", "load_map"]
