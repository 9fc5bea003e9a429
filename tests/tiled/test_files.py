"""Files as people save them, files that are broken, and files that are too much."""

import json
import os
import re
import shutil
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
import pytmx

import trinav
from trinav import MapError, load_map
from trinav.tiled import limits

from .maps import FORMS, layer, objects, packed, poly, props, rect, tag, tileset, write

MAPS = [file.relative_to(FORMS) for file in sorted([*FORMS.glob("*.tm?"), *FORMS.glob("levels/*")])]
ONE = [[1, 0, 0, 0], [0] * 4, [0] * 4]


def _shouted(text):
    text = re.sub(r'(<(?:layer|objectgroup|group) [^>]*name=")([^"]*)', lambda m: m[1] + m[2].upper(), text)
    return text.replace('"Collision"', '"cOLLISION"').encode()


SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace('encoding="UTF-8"', 'encoding="UTF-16"').encode("utf-16"),
    "doctype": lambda text: text.replace("?>", '?><!DOCTYPE map SYSTEM "map.dtd">').encode(),
    "letter case": _shouted,
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_maps_saved_another_way_in_another_folder_give_the_same_level(tmp_path, saving):
    folder = shutil.copytree(FORMS, tmp_path / "mes cartes d'été")
    for file in folder.rglob("*.t*"):
        file.write_bytes(SAVINGS[saving](file.read_text("utf-8-sig")))
    for name in MAPS:
        assert load_map(str(folder / name)).walkable == load_map(FORMS / name).walkable, name


def test_loading_leaves_pytmx_s_settings_alone(monkeypatch):
    monkeypatch.setattr(pytmx.TiledElement, "allow_duplicate_names", True)
    load_map(FORMS / "hidden.tmx")
    assert pytmx.TiledElement.allow_duplicate_names is True


@pytest.mark.parametrize("setup", ["", "sys.modules['pygame'] = None"], ids=["with pygame", "without"])
def test_importing_needs_neither_pytmx_nor_pygame_and_loading_prints_nothing(setup):
    program = f"""
import os, sys, trinav
assert not {{"pytmx", "pygame"}} & set(sys.modules)
{setup}
trinav.load_map(sys.argv[1])
assert "PYGAME_HIDE_SUPPORT_PROMPT" not in os.environ
"""
    environment = {key: value for key, value in os.environ.items() if key != "PYGAME_HIDE_SUPPORT_PROMPT"}
    command = [sys.executable, "-c", program, FORMS / "hidden.tmx"]
    done = subprocess.run(command, env=environment, cwd=Path(trinav.__file__).parents[1], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_json_from_before_tiled_1_2_keeps_its_properties(tmp_path):
    tiles = {
        "firstgid": 1,
        "tilewidth": 8,
        "tileheight": 8,
        "tiles": {"1": {"objectgroup": {"objects": [{"x": 0, "y": 0, "width": 2, "height": 2}]}}},
        "tileproperties": {"0": {"solid": "true"}},
    }
    cells = {"type": "tilelayer", "name": "A", "width": 3, "height": 1, "data": [1, 2.0, 0]}
    size = {"width": 3, "height": 1, "tilewidth": 8, "tileheight": 8, "orientation": "orthogonal"}
    file = tmp_path / "old.json"
    file.write_text(json.dumps({**size, "properties": {"lives": 3}, "tilesets": [tiles], "layers": [cells]}))
    level = load_map(file)
    assert (level.walkable.area, level.properties) == (128 - 4, {"lives": 3})


def test_a_tileset_s_size_may_come_from_its_image_or_from_nowhere(tmp_path):
    shutil.copy(FORMS / "img" / "plain32x32.png", tmp_path)  # two tiles
    for source, count, gid in [
        ("plain32x32.png", 1, 2),
        ("plain32x32.png", "", 2),
        ("absent.png", "", 500_000),
    ]:
        tiles = tag(
            "tileset", tag("image", source=source), firstgid=1, tilewidth=32, tileheight=32, tilecount=count
        )
        file = write(tmp_path, layer("Collision", np.array(ONE) * gid), tiles=tiles)
        assert load_map(file).walkable.area == 11 * 1024


def test_tiled_s_built_in_tileset_needs_no_file(tmp_path):
    tiles = tag("tileset", firstgid=1, source=":/automap-tiles.tsx")
    assert load_map(write(tmp_path, layer("Collision", ONE), tiles=tiles)).walkable.area == 11 * 1024


def data(text, **attributes):
    return tag("layer", tag("data", text, **attributes), name="Cliffs", width=4, height=3)


@pytest.mark.parametrize(
    ("part", "options", "words"),
    [
        ("", {"orientation": "spherical"}, "orientation='spherical' is not supported"),
        ("", {"width": 0}, "size must be above 0"),
        ("", {"width": "inf"}, "width='inf'"),
        ("", {"tilewidth": "wide"}, "tilewidth='wide'"),
        ("", {"tileheight": -1}, "tile size must be above 0"),
        ("", {"orientation": "hexagonal", "hexsidelength": 40}, "hexsidelength of 40"),
        ("", {"orientation": "oblique", "skewx": 32, "skewy": 32}, "flattens"),
        ("", {"tiles": tileset(objectalignment="middle")}, "tileset \"tiles\": objectalignment='middle'"),
        ("", {"tiles": tag("tileset", firstgid=1, source="map.tmx")}, "not a Tiled tileset, but a map"),
        ("", {"tiles": tag("tileset", firstgid=1, source=".")}, "not a file"),
        (data("1", encoding="hex"), {}, 'layer "Cliffs": the cell encoding "hex"'),
        (data("AAAA", encoding="base64", compression="lz4"), {}, 'the compression "lz4"'),
        (data("A*AA", encoding="base64"), {}, "damaged"),
        (data("AAAA", encoding="base64"), {}, "3 bytes"),
        (data("AAAA", encoding="base64", compression="zstd"), {}, "damaged"),
        (data("eJxjYA==", encoding="base64", compression="zlib"), {}, "cut short"),
        (data("0," * 11 + "-1", encoding="csv"), {}, "whole number"),
        (data("0," * 11 + "1.5", encoding="csv"), {}, "whole number"),
        (data("0," * 11 + "4294967296", encoding="csv"), {}, "whole number"),
        (data("0," * 11 + "0\n0", encoding="csv"), {}, "comma is missing"),
        (data("0," * 12 + "0", encoding="csv"), {}, "12 cells are due, but it holds more"),
        (objects("A", poly([(0, 0), (1, "x")], id=5)), {}, 'layer "A": object 5: points='),
        (objects("A", poly([(0, 0), (1, "inf")], id=5)), {}, "object 5: its point 1.0,inf"),
        (objects("A", rect(0, 0, 1e30, 1, id=5)), {}, "object 5: width='1e+30'"),
        (objects("A", rect(0, 0, 1, 1, id=5, gid=99)), {}, "object 5: it uses tile 99"),
        (objects("A", offsetx="nan"), {}, "layer \"A\": offsetx='nan'"),
    ],
)
def test_a_broken_map_is_refused_with_the_file_the_place_and_the_cause(tmp_path, part, options, words):
    with pytest.raises(MapError, match=f"map.tmx: .*{re.escape(words)}"):
        load_map(write(tmp_path, part, **options))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"\x89PNG\r\n", "neither sound XML nor JSON"),
        (b'<?xml version="1.0" encoding="klingon"?><map/>', "klingon"),
        (b'{"layers": [', "JSON is broken"),
        (b'{"type": "world", "maps": []}', "lists no maps"),
        (b'{"orientation": "orthogonal", "layers": [3]}', '"layers" must be a list'),
        (b'{"orientation": "orthogonal", "layers": [{"type": "sound"}]}', "unknown type 'sound'"),
        (b"[" * 100_000, "nesting"),
    ],
    ids=range(9),
)
def test_a_file_that_is_no_map_is_refused(tmp_path, content, words):
    if content is not None:
        (tmp_path / "castle.tmx").write_bytes(content)
    with pytest.raises(MapError, match=f"castle.tmx: .*{words}"):
        load_map(tmp_path / "castle.tmx")


def _entities(folder):
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
    (folder / "map.tmx").write_text(f'<!DOCTYPE map [<!ENTITY e0 "x">{entities}]><map>&e11;</map>')
    return folder / "map.tmx"


def _template_loop(folder):
    (folder / "a.tx").write_text(tag("template", tag("object", template="a.tx")))
    return write(folder, objects("A", tag("object", template="a.tx")))


def _template_flood(folder, thing):
    (folder / "a.tx").write_text(tag("template", thing))
    return write(folder, objects("Collision", tag("object", template="a.tx") * 2000))


def _bomb(compression):
    cells = tag("layer", packed(bytes(100_000_000), compression), name="A")
    return lambda folder: write(folder, cells)


def _far_chunks(folder):
    chunks = [tag("chunk", "1", x=far, y=far, width=1, height=1) for far in (0, 10**6)]
    return write(folder, data("".join(chunks), encoding="csv"), infinite=1)


def _shapes_in_every_cell(folder):
    circle = [(round(16 + 9 * np.cos(a), 3), round(16 + 9 * np.sin(a), 3)) for a in np.arange(200) / 32]
    tiles = tileset(tag("tile", objects("", poly(circle)), id=0))
    return write(
        folder, layer("A", np.ones((200, 200)), compression="zlib"), tiles=tiles, width=200, height=200
    )


EXCESSES = {
    "map cells": (lambda folder: write(folder, width=10**6, height=10**6), "too many cells"),
    "layer cells": (
        lambda folder: write(folder, tag("layer", tag("data")) * 5, width=8192, height=8192),
        "all layers",
    ),
    "different tiles": (
        lambda folder: write(folder, layer("A", np.arange(500**2).reshape(500, 500), compression="zlib")),
        "different tiles",
    ),
    "far chunks": (_far_chunks, "too many cells"),
    "groups": (lambda folder: write(folder, "<group>" * 5000 + "</group>" * 5000), "group nesting"),
    "classes": (
        lambda folder: write(
            folder, '<properties><property type="class">' * 500 + "</property></properties>" * 500
        ),
        "property nesting",
    ),
    "entities": (_entities, "entities"),
    "template loop": (_template_loop, "without end"),
    "template vertices": (
        lambda folder: _template_flood(folder, poly([(n, n % 7) for n in range(5000)])),
        "vertices",
    ),
    "template properties": (
        lambda folder: _template_flood(folder, rect(0, 0, 1, 1, props(**{f"p{n}": n for n in range(5000)}))),
        "too many properties",
    ),
    "tile shapes": (_shapes_in_every_cell, "too many vertices"),
    **{
        kind: (lambda folder, kind=kind: _bomb(kind)(folder), "holds more")
        for kind in ("zlib", "gzip", "zstd")
    },
}


@pytest.mark.parametrize("name", EXCESSES)
def test_excess_is_refused_in_little_memory(tmp_path, name):
    make, words = EXCESSES[name]
    file = make(tmp_path)
    tracemalloc.start()
    try:
        with pytest.raises(MapError, match=words):
            load_map(file)
        assert tracemalloc.get_traced_memory()[1] < 60e6
    finally:
        tracemalloc.stop()


def test_a_stack_of_doors_that_would_take_quadratic_work_is_refused(tmp_path):
    doors = objects("Collision", rect(9, 9, 9, 9, type="door") * 800)
    with pytest.raises(MapError, match="too many shapes lie on one another"):
        load_map(write(tmp_path, doors))


def test_a_file_that_is_too_large_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    with pytest.raises(MapError, match="too many bytes"):
        load_map(write(tmp_path))


def test_a_map_of_4096_by_4096_cells_loads(tmp_path):
    walls = np.zeros((4096, 4096), np.uint32)
    walls[1::64, 1::64] = 1
    level = load_map(write(tmp_path, layer("Collision", walls, compression="zstd"), width=4096, height=4096))
    assert level.walkable.area == (4096**2 - 64**2) * 1024


def test_long_csv_is_read_whole(tmp_path):
    walls = np.random.default_rng(0).random((300, 300)) < 0.1
    level = load_map(write(tmp_path, layer("Collision", walls * 2147483651), width=300, height=300))
    assert level.walkable == trinav.Level.from_array(walls, 32).walkable
