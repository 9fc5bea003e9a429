"""A large grid that is first needed in the middle of a game is built over frames."""

import random

import numpy as np
import pytest

import trinav
from benchmarks import grid_maps

pytestmark = pytest.mark.heavy


def country():
    blocked, cost = grid_maps.country(200)
    return trinav.World(grid_maps.weighted_level(blocked, cost, 16), radii=[5], budget_steps=20_000)


@pytest.mark.parametrize("slices", [0, 1, 3, 8, 15, 20, 1000])
def test_a_grid_that_is_built_in_slices_among_edits_equals_one_that_is_built_at_once(slices):
    worlds, rng = [country(), country()], random.Random(slices)
    for world in worlds:
        world.add_terrain((800, 800, 600, 100), None, "water")
        world.add_link((100, 130), (3000, 2820), 50)
    worlds[0].update(0.01)
    sliced, things = worlds[0].grid(5), [[], []]
    for _ in range(min(slices, 60)):
        sliced._context.prepare(1)
        box, kind = (rng.uniform(700, 1400), rng.uniform(700, 900), 70, 150), rng.randrange(4)
        for world, own in zip(worlds, things, strict=True):
            if kind == 0 and own:
                own.pop(0).remove()
            else:
                own.append(world.add_obstacle(box) if kind < 2 else world.add_terrain(box, kind + 0.5))
    assert (sliced._context.usual is None) == (slices < 1000)
    whole = worlds[1].grid(5)
    assert np.array_equal(sliced.field_of_view((1000, 700), 300), whole.field_of_view((1000, 700), 300))
    assert np.array_equal(sliced.distances((136, 136)), whole.distances((136, 136)))
    for name in ("moves", "turns", "jumps"):
        tables = [np.asarray(getattr(grid._context.usual.filtered.table, name)) for grid in (sliced, whole)]
        assert np.array_equal(*tables)


def test_agents_wait_for_their_grids_and_then_carry_out_their_orders():
    world = trinav.World(
        trinav.Level.from_array(np.zeros((200, 200), bool), 16), radii=[5], budget_steps=20_000
    )
    world.update(0.01)
    sizes = [16, 15, 14, 13, 12, 11]  # more than a world keeps for nobody
    agents = [
        world.add_agent((136, 136 + 384 * n), 5, 400, method="grid", cell_size=size)
        for n, size in enumerate(sizes)
    ]
    for agent in agents:
        agent.go_to((136, agent.position[1] + 100))
    assert world.grid(5, 11)._context.usual is None
    events = [event.kind for _ in range(120) for event in world.update(1 / 60)]
    assert events == ["arrived"] * len(agents)
