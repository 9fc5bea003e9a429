"""A large grid that is first needed in the middle of a game is built over frames."""

import copy
import random

import numpy as np
import pytest

import trinav
from benchmarks import grid_maps

pytestmark = pytest.mark.heavy


def country():
    blocked, cost = grid_maps.country(200)
    return trinav.World(grid_maps.weighted_level(blocked, cost, 16), radii=[5], budget_steps=20_000)


@pytest.mark.parametrize("slices", [0, 3, 8, 15, 30, 45, 1000])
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
    while slices == 1000 and sliced._context.prepare(1):
        pass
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


def open_world(**options):
    world = trinav.World(open_level(**options), budget_steps=2000)
    world.update(0.01)
    return world


def open_level(**options):
    return trinav.Level.from_array(np.zeros((200, 200), bool), 16, **options)


def test_a_search_builds_the_grid_for_its_forbidden_terrain_in_slices():
    grid = trinav.Grid(open_level(terrain=[trinav.Terrain((1600, 0, 16, 3184), 2, "water")]))
    search = grid.search((8, 8), (3192, 8), terrain={"water": None})
    slices = []
    while not search.done:
        slices.append(search.advance(100))
    assert len(slices) > 20
    assert max(slices) < 1000
    assert search.restarts == 0
    assert search.path.length == pytest.approx(
        grid.find_path((8, 8), (3192, 8), terrain={"water": None}).length
    )
    assert search.path.length > 2 * 3184


@pytest.mark.parametrize("options", [{}, {"terrain": {"water": None}}])
def test_a_stepper_waits_for_its_grid_and_then_carries_out_its_order(options):
    world = open_world(terrain=[trinav.Terrain((160, 0, 16, 160), 1, "water")])
    first, second = (world.add_agent((130, 130), 5, 400, method="steps", **options) for _ in range(2))
    first.go_to((216, 136))
    second.position = (500, 500)
    world.update(1 / 60)
    assert first.state == "waiting"
    assert world.grid()._context.usual is None
    events = [event.kind for _ in range(120) for event in world.update(1 / 60)]
    assert events == ["arrived"]
    assert (first.cell, second.cell) == ((13, 8), (31, 31))


def test_a_stepper_goes_on_from_mid_step_once_the_next_levels_grid_is_built():
    world = trinav.World(open_level(), budget_steps=2000)
    agent = world.add_agent((8, 8), 5, 100, method="steps")
    agent.go_to((168, 8))
    for _ in range(15):
        world.update(1 / 60)
    world.replace_level(open_level())
    assert world.grid()._context.usual is None
    trail, events = [agent.position[0]], []
    for _ in range(200):
        events += [event.kind for event in world.update(1 / 60)]
        trail.append(agent.position[0])
    assert events == ["arrived"]
    assert trail[-1] == 168
    assert 0 <= np.diff(trail).min() <= np.diff(trail).max() < 100 / 60 + 1e-9


def test_a_save_holds_a_stepper_that_waits_for_its_grid():
    world = open_world()
    world.add_agent((130, 130), 5, 400, method="steps").go_to((216, 136))
    twin = copy.deepcopy(world)
    assert [event.kind for _ in range(120) for event in twin.update(1 / 60)] == ["arrived"]
    assert [agent.cell for agent in twin.agents] == [(13, 8)]
