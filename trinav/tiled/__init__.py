"""Reads Tiled maps: `load_map` gives the level, and `load_art` gives what it takes to draw it.

`worlds` finds a source's maps. Each passes through `files` (XML or JSON), `parser` (pytmx) and `reader` into a `model`.
From there `marks`, `choices`, `rules` and `unmarked` say what blocks, and `layout`, `placement` and `shaping` say where
it lies. `parts` sorts one map's content, and `assembly` joins the parts of all the maps into a level.
`storeys` splits a map before that. For a side view, `side_marks` and `side_rules` say what `fixtures` gathers.
"""

from .art import Art, ArtLayer, Sprite, load_art
from .loader import load_map

__all__ = ["Art", "ArtLayer", "Sprite", "load_art", "load_map"]
