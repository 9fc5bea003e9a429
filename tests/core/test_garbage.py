import gc
import subprocess
import sys

import numpy as np
import pytest

import trinav
from tests.processes import ROOT

PLAY = """
import gc, random, numpy, trinav
rng = random.Random(1)
world = trinav.World(trinav.Level.from_array(numpy.random.default_rng(1).random((40, 40)) < 0.05, 16), radii=[4])
full = gc.get_stats()[-1]["collections"]
agents = [world.add_agent((rng.uniform(0, 640), rng.uniform(0, 640)), 4) for _ in range(1000)]
for frame in range(600):
    for agent in rng.sample(agents, 10):
        agent.go_to((rng.uniform(0, 640), rng.uniform(0, 640)))
    agents.pop(0).remove()
    agents.append(world.add_agent((rng.uniform(0, 640), rng.uniform(0, 640)), 4))
    world.update(1 / 60)
print(full, gc.get_stats()[-1]["collections"])
"""


def printed(script):
    return subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True, timeout=120).split()


@pytest.mark.heavy
def test_play_starts_no_full_collection():
    before, after = printed(PLAY)
    assert after == before


def test_a_game_that_turned_collections_off_gets_none():
    script = """
import gc, trinav
gc.disable()
before = gc.get_stats()
trinav.World(trinav.Level.from_array([[0]]))
print(gc.get_stats() == before)
"""
    assert printed(script) == ["True"]


@pytest.mark.skipif(not trinav.COMPILED, reason="interpreted code needs memoryviews")
def test_a_mesh_gives_the_collector_under_500_objects_to_visit():
    level = trinav.Level.from_array(np.random.default_rng(1).random((40, 40)) < 0.05, 16)
    meshes = [trinav.NavMesh(level, 4)]
    gc.collect()
    before = len(gc.get_objects())
    meshes += [trinav.NavMesh(level, 4) for _ in range(10)]
    gc.collect()
    assert len(gc.get_objects()) - before < 10 * 500


def test_a_crowd_frees_its_paths_one_by_one_after_a_change_of_level():
    def paths():
        return sum(isinstance(each, trinav.Path) for each in gc.get_objects())

    gc.collect()
    others = paths()
    world = trinav.World(trinav.Level.from_array(np.zeros((40, 40)), 16), radii=[4])
    for row in range(30):
        world.add_agent((8, 8 + 16 * row), 4).go_to((600, 8 + 16 * row))
    world.update(1 / 60)
    world.replace_level(trinav.Level.from_array(np.zeros((40, 41)), 16))
    assert [agent.path for agent in world.agents] == [None] * 30
    assert paths() == others + 30
    for _ in range(10):
        world.update(1 / 60)
    assert None not in [agent.path for agent in world.agents]
    assert paths() == others + 30
