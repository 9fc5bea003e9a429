"""Writes small maps for the tests."""

import base64
import gzip
import sys
import zlib
from pathlib import Path

import numpy as np

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    import zstandard as zstd

FORMS = Path(__file__).parent / "forms"
INTENT = Path(__file__).parent / "intent"
FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
_PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def tag(kind, /, *children, **attributes):
    """An XML element. `class_` stands for `class`."""
    listed = "".join(f' {key.rstrip("_")}="{value}"' for key, value in attributes.items())
    return f"<{kind}{listed}>{''.join(children)}</{kind}>"


def props(**values):
    types = {bool: "bool", int: "int", float: "float", str: "string"}
    entries = [
        tag(
            "property",
            name=name,
            type=types[type(value)],
            value=str(value).lower() if type(value) is bool else value,
        )
        for name, value in values.items()
    ]
    return tag("properties", *entries)


def pointer(name, target):
    return tag("properties", tag("property", name=name, type="object", value=target))


def packed(raw, compression):
    text = base64.b64encode(_PACKERS[compression](raw)).decode()
    return tag("data", text, encoding="base64", compression=compression)


def layer(name, gids, *children, compression=None, **attributes):
    gids = np.asarray(gids, "<u4")
    if compression is None:
        data = tag("data", ",\n".join(",".join(map(str, row)) for row in gids.tolist()), encoding="csv")
    else:
        data = packed(gids.tobytes(), compression)
    return tag("layer", *children, data, name=name, width=gids.shape[1], height=gids.shape[0], **attributes)


def objects(name, *children, **attributes):
    return tag("objectgroup", *children, name=name, **attributes)


def rect(x, y, width, height, *children, **attributes):
    return tag("object", *children, x=x, y=y, width=width, height=height, **attributes)


def poly(points, *children, form="polygon", **attributes):
    return tag("object", *children, tag(form, points=" ".join(f"{x},{y}" for x, y in points)), **attributes)


def tileset(*children, size=(32, 32), **attributes):
    """Eight tiles in a row, whose image does not exist."""
    image = tag("image", source="absent.png", width=8 * size[0], height=size[1])
    stated = {"firstgid": 1, "name": "tiles", "tilewidth": size[0], "tileheight": size[1], "tilecount": 8}
    return tag("tileset", image, *children, **stated | attributes)


def write(folder, *children, tiles=None, name="map.tmx", **attributes):
    """A map of 4 × 3 cells of 32 px, unless the attributes say otherwise."""
    stated = {"orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 32, "tileheight": 32}
    file = folder / name
    file.write_text(
        tag("map", tileset() if tiles is None else tiles, *children, **stated | attributes), "utf-8"
    )
    return file


def room(folder, name, *things, walls=()):
    """A map of 8 × 6 cells with these objects, and with walls in its top row and in the given rectangles."""
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    collision = objects("Collision", rect(0, 0, 256, 32), *(rect(*wall) for wall in walls))
    return write(folder, collision, objects("Things", *things), name=name, width=8, height=6)


def exit_at(x, y, name="", class_name="exit", **properties):
    """An exit of one cell, by its middle."""
    return rect(x - 16, y - 16, 32, 32, props(**properties), name=name, type=class_name)


def mark_at(x, y, name):
    return rect(x, y, 0, 0, name=name)
