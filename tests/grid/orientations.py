"""Maps in each of Tiled's orientations, and where Tiled draws their tiles."""

import numpy as np

import trinav

from ..tiled.maps import layer, tileset, write


def _staggered(orientation, width, height, axis, index, **more):
    return dict(
        orientation=orientation,
        tilewidth=width,
        tileheight=height,
        staggeraxis=axis,
        staggerindex=index,
        **more,
    )


ORIENTATIONS = {
    "square": {"tilewidth": 16, "tileheight": 16},
    "oblong": {"tilewidth": 24, "tileheight": 10},
    "isometric": {"orientation": "isometric", "tilewidth": 32, "tileheight": 16},
    "staggered rows": _staggered("staggered", 32, 16, "y", "odd"),
    "staggered columns": _staggered("staggered", 20, 16, "x", "even"),
    "pointy odd": _staggered("hexagonal", 14, 16, "y", "odd", hexsidelength=8),
    "pointy even": _staggered("hexagonal", 14, 12, "y", "even", hexsidelength=6),
    "flat odd": _staggered("hexagonal", 32, 28, "x", "odd", hexsidelength=16),
    "flat even": _staggered("hexagonal", 24, 12, "x", "even", hexsidelength=10),
}


def load(folder, name, blocked, scale=1):
    """A level whose walls are the true tiles."""
    stated, (rows, columns) = ORIENTATIONS[name], np.shape(blocked)
    tiles = tileset(size=(stated["tilewidth"], stated["tileheight"]))
    file = write(folder, layer("Collision", blocked), tiles=tiles, width=columns, height=rows, **stated)
    return trinav.load_map(file, ["Collision"], scale)


def drawn_centre(name, x, y, rows):
    """The middle of a tile, by the arithmetic of each orientation."""
    stated = ORIENTATIONS[name]
    width, height, side = stated["tilewidth"], stated["tileheight"], stated.get("hexsidelength", 0)
    if name == "isometric":
        return (x - y + rows) * width / 2, (x + y + 1) * height / 2
    if "staggeraxis" not in stated:
        return (x + 0.5) * width, (y + 0.5) * height
    is_odd = stated["staggerindex"] == "odd"
    if stated["staggeraxis"] == "y":
        return (x + 0.5 + (y % 2 == is_odd) / 2) * width, y * (height + side) / 2 + height / 2
    return x * (width + side) / 2 + width / 2, (y + 0.5 + (x % 2 == is_odd) / 2) * height
