"""Memory follows what is in the world. Each game runs in a process of its own, which reports its growth."""

import subprocess
import sys
from pathlib import Path

import pytest

from trinav._core.buffers import grown, ints

from ..processes import ROOT

GAME = """
import random, numpy as np, trinav

def megabytes():
    return int(open("/proc/self/statm").read().split()[1]) * 4096 / 1e6

rock = np.full((100, 100), {digs})
rock[48:52, 48:52] = False
mud = [trinav.Terrain((x, 200, 60, 1200), 3, "mud") for x in (300, 900)]
world = trinav.World(trinav.Level.from_array(rock, 16, mud), radii=[4, 7], budget_steps=8000)
agents = [world.add_agent((800, 800), 4), world.add_agent((790, 790), 7), world.add_agent((810, 810), 4, method="grid")]
rng, x, y, way, done, before = random.Random(1), 50, 50, (1, 0), set(), megabytes()
while len(done) < 1000:
    if {digs}:
        way = rng.choice([(1, 0), (-1, 0), (0, 1), (0, -1)]) if rng.random() < 0.25 else way
        x, y = min(max(x + way[0], 1), 98), min(max(y + way[1], 1), 98)
    else:
        x, y = rng.randrange(100), rng.randrange(100)
    if (x, y) not in done:
        done.add((x, y))
        (world.add_floor if {digs} else world.add_obstacle)((x * 16, y * 16, 16, 16))
        if len(done) % 25 == 0:
            for agent in agents:
                agent.go_to((x * 16, y * 16))
        world.update(1 / 60)
print(megabytes() - before)
"""


@pytest.mark.heavy
@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="reads the memory in use from /proc")
@pytest.mark.parametrize("digs", [False, True])
def test_a_thousand_edits_that_stay_take_under_100_megabytes(digs):
    if "libasan" in Path("/proc/self/maps").read_text():
        pytest.skip("AddressSanitizer holds on to freed memory")
    done = subprocess.run(
        [sys.executable, "-c", GAME.format(digs=digs)], capture_output=True, text=True, cwd=ROOT
    )
    assert done.returncode == 0, done.stderr
    assert float(done.stdout) < 100


def test_an_array_that_has_room_does_not_grow():
    items = ints(100)
    for count in range(1, 1001):
        items = grown(items, count)
    assert 1000 <= len(items) < 1500
