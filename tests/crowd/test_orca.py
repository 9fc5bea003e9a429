import math
import random

import numpy as np
import pytest

from trinav.crowd.avoidance.orca import HalfPlanes


@pytest.mark.parametrize("seed", range(20))
def test_the_solver_agrees_with_a_search_of_all_velocities(seed):
    rng, planes = random.Random(seed), HalfPlanes(8)
    xs, ys = np.meshgrid(np.linspace(-1, 1, 401), np.linspace(-1, 1, 401))
    allowed = np.hypot(xs, ys) <= 1
    planes.begin(0, 0, 1)
    for _ in range(6):
        angle, least = rng.randrange(8) * math.tau / 8, rng.uniform(-0.6, -0.05)  # some are parallel
        planes.add(math.cos(angle), math.sin(angle), least)
        allowed &= xs * math.cos(angle) + ys * math.sin(angle) >= least
    wish = (math.cos(seed), math.sin(seed))
    planes.solve(*wish, 1)
    nearest = np.hypot(xs - wish[0], ys - wish[1])[allowed].min()
    assert math.dist((planes.x, planes.y), wish) == pytest.approx(nearest, abs=0.01)


@pytest.mark.parametrize("seed", range(20))
def test_two_who_each_do_their_half_do_not_touch_within_the_horizon(seed):
    rng, planes = np.random.default_rng(seed), HalfPlanes(1)
    offset = np.array([math.cos(seed), math.sin(seed)]) * rng.uniform(2.1, 6)
    mine, theirs = offset * rng.uniform(0.3, 1) + rng.normal(0, 0.5, 2), -offset * rng.uniform(0.3, 1)
    chosen = []
    for own, other, way in [(mine, theirs, offset), (theirs, mine, -offset)]:
        planes.begin(*own, 2)
        planes.avoid(*way, *other, 2, 0.5)
        planes.solve(*own, 100)
        chosen.append(np.array([planes.x, planes.y]))
    gaps = np.linalg.norm(offset + np.linspace(0, 2, 500)[:, None] * (chosen[1] - chosen[0]), axis=1)
    assert gaps.min() == pytest.approx(2, abs=0.01)
