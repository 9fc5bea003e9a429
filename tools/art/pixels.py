"""Small tools for pictures that are (height, width, 4) arrays of RGBA bytes."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

Picture = NDArray[np.uint8]
Mask = NDArray[np.bool_]

TILE = 16
INK = "#171326"
SHADOW = "#0c0a2050"


def rgba(colour: str) -> tuple[int, ...]:
    """The bytes of "#rrggbb" or "#rrggbbaa"."""
    return (*ImageColor.getrgb(colour), 255)[:4]


def blank(width: int, height: int, colour: str = "#00000000") -> Picture:
    """A picture of one colour."""
    return np.full((height, width, 4), rgba(colour), np.uint8)


def sketch(text: str, colours: Mapping[str, str]) -> Picture:
    """A picture from rows of letters, one for each pixel. A dot is clear."""
    letters = np.array([list(row) for row in text.split()])
    picture = blank(letters.shape[1], letters.shape[0])
    for letter in set(letters.flat) - {"."}:
        picture[letters == letter] = rgba(colours[letter])
    return picture


def shifted(mask: Mask, right: int, down: int) -> Mask:
    """The mask moved. Its edge is repeated into the gap."""
    height, width = mask.shape
    rows = np.clip(np.arange(height) - down, 0, height - 1)
    columns = np.clip(np.arange(width) - right, 0, width - 1)
    return mask[rows][:, columns]


def grown(mask: Mask, pixels: int = 1) -> Mask:
    """The mask with a rim added, cut off at the corners."""
    for _ in range(pixels):
        mask = mask | shifted(mask, 1, 0) | shifted(mask, -1, 0) | shifted(mask, 0, 1) | shifted(mask, 0, -1)
    return mask


def shrunk(mask: Mask, pixels: int = 1) -> Mask:
    """The mask with its rim taken off."""
    return ~grown(~mask, pixels)


def oval(picture: Picture, x: float, y: float, across: float, down: float | None = None) -> Mask:
    """The pixels within the given radii of (x, y)."""
    rows, columns = np.indices(picture.shape[:2]) + 0.5
    inside: Mask = ((columns - x) / across) ** 2 + ((rows - y) / (down or across)) ** 2 <= 1
    return inside


def paste(picture: Picture, part: Picture, x: int = 0, y: int = 0) -> None:
    """Lays `part` over the picture."""
    image = Image.fromarray(picture)
    image.alpha_composite(Image.fromarray(np.ascontiguousarray(part)), (x, y))
    picture[:] = np.asarray(image)


def outlined(picture: Picture) -> Picture:
    """The picture with a dark line around its solid part."""
    solid = picture[..., 3] == 255
    picture[grown(solid) & ~solid] = rgba(INK)
    return picture


def save(picture: Picture, file: Path) -> None:
    """Writes a PNG."""
    Image.fromarray(picture).save(file, optimize=True)
