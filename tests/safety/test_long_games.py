"""What a long game leaves behind."""

import gc
import random

import numpy as np
import pytest

from trinav import Level, World


def array_views():
    gc.collect()
    return sum("memoryview" in type(each).__name__ for each in gc.get_objects())


@pytest.mark.heavy
def test_terrain_that_comes_and_goes_leaves_no_views_of_arrays_behind():
    """Compiled code wraps an array anew each time that it is passed through `grown`, even if it has room."""
    world = World(Level.from_array(np.random.default_rng(1).random((40, 40)) < 0.15, 16))
    rng, counts = random.Random(2), []

    def point():
        return rng.uniform(0, 620), rng.uniform(0, 620)

    for _ in range(2):
        for _ in range(1100):  # longer than the scene's log
            area = world.add_terrain((*point(), 40, 40), rng.choice([None, rng.uniform(0.5, 4)]))
            world.find_path(point(), point(), 5)
            area.remove()
        counts.append(array_views())
    assert counts[1] - counts[0] < 30
