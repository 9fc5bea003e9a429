"""From a Tiled file, an array or polygons to a Level.

python -m benchmarks.loading [--quick]
"""

import argparse
import base64
import functools
import json
import os
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import shapely

import trinav

from . import maps
from .timing import print_table, seconds

TILE = 16
#: What is added to the wall tile, and to the map, in each variant of the cave.
SHAPED_WALL = '<tile id="8"><objectgroup><object x="0" y="4" width="16" height="12"/></objectgroup></tile>'
PEAK_MEMORY = """
import resource, sys, trinav
def peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
trinav.load_map(sys.argv[1])
before = peak()
trinav.load_map(sys.argv[2])
print(peak() - before)
"""


def write_cave(folder: Path, size: int, form: str = "csv", rocks: int = 0, wall_tile: str = "") -> Path:
    """A cave of that size, as `write_map` saves it."""
    file = folder / f"cave{size}{form}{rocks}{len(wall_tile)}.{'tmj' if form == 'json' else 'tmx'}"
    return write_map(file, maps.cave(size), form, rocks, wall_tile)


def write_map(
    file: Path, blocked: maps.Blocked, form: str = "csv", rocks: int = 0, wall_tile: str = ""
) -> Path:
    """The walls on a layer named Collision, over a full ground layer of eight different tiles."""
    height, width = blocked.shape
    rng = np.random.default_rng(width)
    layers = {"Ground": rng.integers(1, 9, blocked.shape), "Collision": blocked * 9}
    shape = {"width": width, "height": height}
    tile = {"tilewidth": TILE, "tileheight": TILE}
    if form == "json":
        listed = [
            {"type": "tilelayer", "name": k, "data": v.ravel().tolist(), **shape} for k, v in layers.items()
        ]
        tileset = {"firstgid": 1, "tilecount": 9, **tile}
        document = {"orientation": "orthogonal", "layers": listed, "tilesets": [tileset], **shape, **tile}
        file.write_text(json.dumps(document))
        return file
    shape_text, tile_text = (" ".join(f'{k}="{v}"' for k, v in given.items()) for given in (shape, tile))
    lines = [
        f'<map orientation="orthogonal" {shape_text} {tile_text}>',
        f'<tileset firstgid="1" name="cave" tilecount="9" columns="9" {tile_text}>',
        f'<image source="cave.png" width="{9 * TILE}" height="{TILE}"/>{wall_tile}</tileset>',
        *(f'<layer name="{k}" {shape_text}>{_data(v, form)}</layer>' for k, v in layers.items()),
        '<objectgroup name="Colliders">',
        *(
            f'<object x="{x:g}" y="{y:g}" width="40" height="24" rotation="{turn * 360:g}"/>'
            for x, y, turn in rng.random((rocks, 3)) * (width * TILE, height * TILE, 1)
        ),
        "</objectgroup></map>",
    ]
    file.write_text("\n".join(lines))
    return file


def _data(gids: np.ndarray, form: str) -> str:
    if form == "csv":
        rows = ",\n".join(",".join(map(str, row)) for row in gids.tolist())
        return f'<data encoding="csv">{rows}</data>'
    text = base64.b64encode(zlib.compress(gids.astype("<u4").tobytes(), 1)).decode()
    return f'<data encoding="base64" compression="zlib">{text}</data>'


def against_pytmx(folder: Path, size: int) -> Iterator[list[object]]:
    """Each form of the cave: trinav's whole load, beside pytmx's parse."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pytmx

    variants = {
        "CSV": write_cave(folder, size),
        "base64, zlib": write_cave(folder, size, "zlib"),
        "JSON": write_cave(folder, size, "json"),
        "CSV, and 1,000 turned rocks": write_cave(folder, size, rocks=1000),
        "CSV, walls with a collision shape": write_cave(folder, size, wall_tile=SHAPED_WALL),
    }
    for name, file in variants.items():
        ours = seconds(functools.partial(trinav.load_map, file), 3)
        if file.suffix == ".tmj":
            yield [name, ours * 1e3, "cannot read it", None]
        else:
            theirs = seconds(functools.partial(pytmx.TiledMap, str(file)), 3)
            yield [name, ours * 1e3, theirs * 1e3, ours / theirs]


def growth(folder: Path, sizes: list[int]) -> Iterator[list[object]]:
    """Time, and the peak memory of a fresh process beyond what a tiny map takes."""
    tiny = write_cave(folder, 32)
    for size in sizes:
        file = write_cave(folder, size, "zlib")
        taken = seconds(functools.partial(trinav.load_map, file), 3)
        # A process inherits its parent's peak, so a small one is put in between.
        relay = "import subprocess, sys; subprocess.run([sys.executable, *sys.argv[1:]], check=True)"
        peak = int(subprocess.check_output([sys.executable, "-c", relay, "-c", PEAK_MEMORY, tiny, file]))
        yield [f"{size:,} × {size:,}", taken * 1e3, taken / size**2 * 1e9, peak / 1e6, peak / size**2]


def without_a_file() -> Iterator[list[object]]:
    """Level.from_array and Level.from_polygons, each at two sizes."""
    jobs = {}
    for size in (512, 1620):
        noise = np.random.default_rng(size).random((size, size)) < 0.1
        jobs[f"cave, {size} × {size}"] = functools.partial(trinav.Level.from_array, maps.cave(size))
        jobs[f"10% noise, {size} × {size}"] = functools.partial(trinav.Level.from_array, noise)
    for count in (500, 5000):
        jobs[f"{count:,} round trees"] = functools.partial(maps.round_trees, count)
    for name, job in jobs.items():
        vertices = int(shapely.get_num_coordinates(job().walkable))
        taken = seconds(job, 3)
        yield [name, f"{vertices:,}", taken * 1e3, taken / vertices * 1e6]


def main() -> None:
    """Prints the three tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="use smaller maps")
    size, sizes = (300, [250, 500]) if parser.parse_args().quick else (1000, [500, 1000, 2000, 4096])
    with tempfile.TemporaryDirectory() as name:
        header = [f"Cave of {size:,} × {size:,}", "load_map, ms", "pytmx's parse alone, ms", "Ratio"]
        print_table(header, against_pytmx(Path(name), size))
        print_table(
            ["Cave", "load_map, ms", "ns a cell", "Peak MB", "Bytes a cell"], growth(Path(name), sizes)
        )
    print_table(["Level from", "Vertices", "ms", "µs a vertex"], without_a_file())


if __name__ == "__main__":
    main()
