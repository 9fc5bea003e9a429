"""Paints a level's tile layers from its plan, pixel by pixel.

Textures repeat with the tiles and edges depend only on neighbouring cells, so a layer cuts into few
distinct tiles.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from .pixels import INK, SHADOW, TILE, Mask, Picture, blank, grown, oval, rgba, shifted, shrunk

Cells = NDArray[np.str_]
Texture = Callable[[int], Picture]  # from a variant's number to one tile

VARIANTS = (0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5, 6, 0, 1, 2, 7)
FACE_HEIGHT = 10


def speckled(base: str, *specks: str, count: int = 5, size: tuple[int, int] = (2, 1)) -> Texture:
    """A flat colour with flecks."""

    def texture(variant: int) -> Picture:
        rng = np.random.default_rng(variant)
        tile = blank(TILE, TILE, base)
        for colour in specks:
            for x, y in rng.integers(0, TILE - 1, (count, 2)):
                tile[y : y + size[1], x : x + size[0]] = rgba(colour)
        return tile

    return texture


def bricks(width: int, height: int, joint: str, light: str, *shades: str) -> Texture:
    """Staggered courses: boards, flagstones, cobbles or a wall."""

    def texture(variant: int) -> Picture:
        rng = np.random.default_rng(variant)
        tile = blank(TILE, TILE, joint)
        for course, y in enumerate(range(0, TILE, height)):
            for x in range(0, TILE, width):
                start = x + course % 2 * width // 2
                columns = np.arange(start, start + width - 1) % TILE
                whole = start + width <= TILE  # a brick that runs into the next tile must match it
                tile[y : y + height - 1, columns] = rgba(shades[rng.integers(len(shades)) if whole else 0])
                tile[y, columns[: 1 + width // 2]] = rgba(light)
        return tile

    return texture


def grass(variant: int) -> Picture:
    """Tufts, and now and then flowers."""
    tile = speckled("#3b7a57", "#346e52", "#478a5b", count=3, size=(1, 2))(variant)
    if variant > 5:
        for x, y in ((4, 5), (11, 10)):
            tile[y, x - 1 : x + 2] = tile[y - 1 : y + 2, x] = rgba(("#dfe6ff", "#f08fb0")[variant % 2])
            tile[y, x] = rgba("#ffd35c")
    return tile


def marble(variant: int) -> Picture:
    """A chequered floor."""
    tile = speckled("#6a6f9c", "#7277a3", count=3)(variant)
    tile[:8, :8] = tile[8:, 8:] = rgba("#5b5f8c")
    return tile


def bog(variant: int) -> Picture:
    """Murky water, with lily pads and reeds."""
    tile = speckled("#2b4a58", "#386270", "#243f4e", count=2, size=(4, 1))(variant)
    if variant == 5:
        tile[oval(tile, 8, 8, 3.5, 2.5)] = rgba("#5aa55e")
        tile[8, 8:12] = rgba("#2b4a58")
        tile[6, 7] = rgba("#ffc0cf")
    elif variant > 5:
        for x, top in ((5, 5), (8, 3), (10, 6)):
            tile[top:12, x] = rgba("#7fae5a")
            tile[top : top + 2, x] = rgba("#b07a44")
    return tile


FLOORS: dict[str, Texture] = {
    "boards": bricks(16, 4, "#5c3c3c", "#865c4a", "#7a5244", "#744c42", "#805646"),
    "marble": marble,
    "grass": grass,
    "flags": bricks(8, 8, "#363a5a", "#545a82", "#484e74", "#444a6e", "#4d537a"),
    "cobbles": bricks(8, 4, "#5c5c78", "#787896", "#6c6c8a", "#686884", "#72708c"),
}
#: The top of a wall, the rim of that, and its face.
WALLS: dict[str, tuple[Texture, str, Texture]] = {
    "panels": (speckled("#262240"), "#8f86b8", bricks(4, 16, "#2a5560", "#2a5560", "#35707a")),
    "hedge": (
        speckled("#27694f", "#1f5a4a", "#4f9f5c", count=14, size=(2, 2)),
        "#74bd62",
        speckled("#1a4444", "#133238", "#235a4a", count=16, size=(1, 2)),
    ),
    "stone": (speckled("#201d38"), "#8d8fb5", bricks(8, 4, "#383252", "#7a6f9c", "#625884", "#574e78")),
}
#: The colour around the map, which its outer wall runs into.
BEYOND = {"panels": "#262240", "hedge": "#133238", "stone": "#201d38"}


def spread(texture: Texture, cells: Cells, varied: bool = True) -> Picture:
    """The texture over the whole map."""
    choices = np.random.default_rng(1).choice(VARIANTS if varied else (0,), cells.shape)
    tiles: Picture = np.array([texture(variant) for variant in range(8)])[choices]
    return tiles.swapaxes(1, 2).reshape(cells.shape[0] * TILE, -1, 4)


def pixels_of(chosen: Mask) -> Mask:
    """From a value for each cell to one for each pixel."""
    return chosen.repeat(TILE, 0).repeat(TILE, 1)


def solid_corner(cells: Cells, x: int, y: int) -> tuple[int, int]:
    """The corner of a slanted cell that its wall fills: each of the two is 0 or 1."""
    return int(cells[y, x + 1] == "#"), int(cells[y + 1, x] == "#")


def wall_mask(cells: Cells) -> Mask:
    """The pixels of whole and slanted walls."""
    mask = pixels_of(cells == "#")
    half = np.add.outer(np.arange(TILE), np.arange(TILE)) < TILE
    for y, x in np.argwhere(cells == "/"):
        right, bottom = solid_corner(cells, x, y)
        mask[y * TILE : (y + 1) * TILE, x * TILE : (x + 1) * TILE] = half[:: 1 - 2 * bottom, :: 1 - 2 * right]
    return mask


def paint_walls(cells: Cells, style: str) -> Picture:
    """Walls seen from above and a little to the south."""
    top_texture, rim, face_texture = WALLS[style]
    wall = wall_mask(cells)
    top = wall & shifted(wall, 0, -FACE_HEIGHT)
    picture = spread(face_texture, cells, varied=False)
    picture[~shifted(wall, 0, -3), :3] //= np.uint8(2)
    picture[top] = spread(top_texture, cells, varied=False)[top]
    picture[top & ~shrunk(top, 2)] = rgba(rim)
    picture[(wall & ~shrunk(wall)) | (shifted(top, 0, 1) & ~top)] = rgba(INK)
    picture[~wall] = 0
    return picture


def paint_shadows(cells: Cells) -> Picture:
    """The walls' shadows."""
    wall = wall_mask(cells)
    picture = blank(*wall.shape[::-1])
    picture[(shifted(wall, 3, 4) | shifted(wall, 0, 4) | shifted(wall, 3, 0)) & ~wall] = rgba(SHADOW)
    return picture


def paint_patch(cells: Cells, letter: str, texture: Texture, rims: list[str], rounding: int) -> Picture:
    """The cells of one letter as a patch with cut corners, ringed in the given colours from the outside."""
    patch = grown(shrunk(pixels_of(cells == letter), rounding), rounding)
    picture = spread(texture, cells)
    edge = pixels_of((cells == letter) & ~shrunk(cells == letter))
    picture[edge] = spread(texture, cells, varied=False)[edge]
    for depth, colour in reversed(list(enumerate(rims, 1))):
        picture[~shrunk(patch, depth)] = rgba(colour)
    picture[~patch] = 0
    return picture


def paint_carpet(cells: Cells) -> Picture:
    """Red, with a gold border."""
    rims = ["#4a1c38", "#7a2444", "#7a2444", "#d9a04a"]
    return paint_patch(cells, "c", speckled("#962a48", "#a03450", count=6, size=(1, 1)), rims, 0)


def paint_gravel(cells: Cells) -> Picture:
    """Garden paths, which run on under any cobbles."""
    texture = speckled("#94846f", "#857664", "#a6977e", count=4)
    picture = paint_patch(np.where(cells == ",", "=", cells), "=", texture, ["#2f6650", "#776a5c"], 4)
    picture[~pixels_of(cells == "=")] = 0
    return picture


def paint_swamp(cells: Cells) -> Picture:
    """Water with a muddy bank."""
    return paint_patch(cells, "~", bog, ["#4f5a40", "#5c5238", "#1e3442", "#1e3442", "#4a7c84"], 7)
