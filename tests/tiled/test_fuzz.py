"""Damaged copies of our own maps either load or raise MapError. TRINAV_FUZZ sets how many are tried."""

import json
import os
import random
import re
import shutil
import warnings

import pytest

from trinav import MapError, MapWarning, load_map
from trinav.tiled import load_art

from .maps import FORMS

ROUNDS = int(os.environ.get("TRINAV_FUZZ", 150))
TEXTS = [
    *[
        "",
        " ",
        "0",
        "1",
        "-1",
        "2",
        "3",
        "0.5",
        "33",
        "1e-9",
        "1e-320",
        "999999999",
        "-999999999",
        "4294967295",
    ],
    *["1e400", "nan", "9" * 5000, "x", "é", "²", "..", "true", "0,0", "0,0 0,0 0,0", "1,2,3", "isometric"],
    *[
        "hexagonal",
        "staggered",
        "oblique",
        "door",
        "link",
        "cost",
        "walkable",
        "collision",
        "class",
        "object",
    ],
]
VALUES = [None, True, 0, -1, 0.5, 1e308, 10**400, float("nan"), "\0", "\ud800", [], {}, [[]], [{}], {"x": {}}]


def damage_bytes(data, rng):
    start = rng.randrange(len(data) + 1)
    end = start + rng.choice([1, 1, 5, 80, len(data)])
    return data[:start] + rng.choice([b"", rng.randbytes(1), data[start:end] * 2]) + data[end:]


def damage_xml(data, rng):
    if rng.random() < 0.2:
        lines = data.split(b"\n")
        lines.insert(rng.randrange(len(lines)), rng.choice(lines))
        return b"\n".join(lines)
    found = list(re.finditer(rb' (\w+)="[^"]*"', data))
    target, other = rng.choice(found), rng.choice(found)
    name = rng.choice([target[1]] * 8 + [other[1], b"rotation", b"type", b"offsetx", b"gid"])
    changed = b' %s="%s"' % (name, rng.choice(TEXTS).encode()) if rng.random() < 0.85 else b""
    return data[: target.start()] + changed + data[target.end() :]


def damage_json(data, rng):
    def slots(holder):
        for key in holder if isinstance(holder, dict) else range(min(len(holder), 4)):
            yield holder, key
            if isinstance(holder[key], dict | list):
                yield from slots(holder[key])

    document = json.loads(data)
    holder, key = rng.choice(list(slots(document)))
    if rng.random() < 0.15:
        del holder[key]
    else:
        holder[key] = rng.choice(rng.choice([VALUES, TEXTS]))
    return json.dumps(document).encode()


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_map_loads_or_raises_map_error(tmp_path, seed):
    folder = shutil.copytree(FORMS, tmp_path / "forms")
    uses = [
        (file, part)
        for file in sorted(folder.glob("*.tm?"))
        for part in load_art(file).files
        if part.suffix != ".png"
    ]
    rng = random.Random(seed)
    loaded = 0
    for _ in range(ROUNDS):
        file, part = rng.choice(uses)
        data = sound = part.read_bytes()
        for _ in range(rng.choice([1, 1, 2, 4])):
            data = (damage_json if part.suffix.endswith("j") else damage_xml)(data, rng)
        part.write_bytes(damage_bytes(data, rng) if rng.random() < 0.15 else data)
        try:
            with warnings.catch_warnings(action="error"):
                warnings.simplefilter("ignore", MapWarning)
                load_art(file)
                assert load_map(file, scale=rng.choice([1, 0.1])).walkable.is_valid
            loaded += 1
        except MapError as error:
            message = str(error)
            assert file.name in message
        part.write_bytes(sound)
    assert 0 < loaded < ROUNDS
