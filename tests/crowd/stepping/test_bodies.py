"""Steppers of several tiles, pushes, and edits that land on a stepper."""

import itertools
import json
import math
import random
from types import SimpleNamespace

import numpy as np
import pytest
import shapely

import trinav

from ...grid import orientations
from .test_steps import add, at, make, play

HALL = ["." * 14] * 8


def reloaded(world):
    return trinav.World.load(world.level, json.loads(json.dumps(world.save())))


def ogre(world, x, y, diagonal=False, **options):
    return world.add_agent(
        (16 * x + 16, 16 * y + 16), method="steps", size=(32, 32), diagonal=diagonal, **options
    )


def tiles_of(agent):
    (x, y), (width, height) = agent.cell, agent.size or (16, 16)
    return set(itertools.product(range(x, x + int(width) // 16), range(y, y + int(height) // 16)))


def test_an_ogre_passes_a_gap_of_two_tiles_and_not_one_of_one():
    world = make(["..#...", "......", "......", "..#...", "..#...", "......", "..#..."])
    agent, seen = ogre(world, 0, 5), set()
    agent.go_to((64, 96))
    while not world.update(0.05):
        seen.add(agent.cell)
    assert (agent.cell, agent.position) == ((3, 5), (64, 96))
    assert {y for x, y in seen if x == 2} == {1}


@pytest.mark.parametrize("diagonal", [False, True])
def test_an_ogre_makes_its_way_through_a_crowd_and_past_another(diagonal):
    world = make(HALL)
    first, second = ogre(world, 0, 3, diagonal), ogre(world, 12, 3, diagonal)
    for x, y in itertools.product((4, 5), range(1, 7)):
        add(world, x, y, diagonal)
    first.go_to(second.position)
    second.go_to(first.position)
    assert play(world, 8) == {"arrived": 2}
    assert (first.cell, second.cell) == ((12, 3), (0, 3))


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(6))
def test_steppers_of_any_size_keep_apart_whatever_the_game_does(seed):
    chance = random.Random(seed)
    world = make(["".join(chance.choices(".#", (30, 1), k=18)) for _ in range(14)])
    world.scheduler.budget_steps = 8000
    world.add_link(at(1, 1), at(15, 11))

    def spot():
        return at(chance.randrange(18), chance.randrange(14))

    for size in [(32, 32), (48, 16), (32, 48), None, None, None] * 3:
        speed, diagonal = chance.uniform(60, 200), chance.random() < 0.5
        world.add_agent(spot(), speed=speed, method="steps", size=size, diagonal=diagonal)
    acts = [
        *[lambda a, b: a.go_to(spot())] * 4,
        lambda a, b: a.follow(b),
        lambda a, b: a.push(
            (chance.uniform(-50, 50), chance.uniform(-50, 50)), seconds=chance.choice([0, 0.3])
        ),
        lambda a, b: a.wander(spot(), 60, 0),
        lambda a, b: world.move_group([a, b], spot()),
    ]
    for turn in range(250):
        chance.choice(acts)(*chance.sample(world.agents, 2))
        world.update(chance.choice([0.02, 0.1]))
        if turn % 50 == 49:
            before, world = world.positions, reloaded(world)
            assert world.positions == pytest.approx(before)
        # A body may cut a corner of another by half a tile each way, as one of a single tile does.
        halves = np.array([agent.size or (16, 16) for agent in world.agents]) / 2 - 4.01
        boxes = shapely.box(*(world.positions - halves).T, *(world.positions + halves).T)
        assert shapely.union_all(boxes).area == pytest.approx(shapely.area(boxes).sum())
        assert shapely.covers(world.level.walkable, boxes).all()
    for agent in world.agents:
        agent.stop()
    play(world, 2)
    taken = [tile for agent in world.agents for tile in tiles_of(agent)]
    assert len(set(taken)) == len(taken)


@pytest.mark.parametrize("name", orientations.ORIENTATIONS)
def test_large_steppers_pass_each_other_on_every_orientation(tmp_path, name):
    world = trinav.World(orientations.load(tmp_path, name, np.zeros((20, 20), int)))
    grid = world.grid()
    ends, size = [grid.center((5, 9)), grid.center((14, 9))], (2 * grid.cell_size,) * 2
    agents = [world.add_agent(end, method="steps", size=size, speed=200) for end in ends]
    for agent, goal in zip(agents, [agent.position for agent in reversed(agents)], strict=True):
        agent.go_to(goal)
    before = world.positions
    assert play(world, 8) == {"arrived": 2}
    assert world.positions == pytest.approx(before[::-1])


@pytest.mark.parametrize("seconds", [0, 0.25])
@pytest.mark.parametrize(
    ("offset", "cell"), [((35, 0), (6, 3)), ((-30, -30), (2, 1)), ((0, 7), (4, 3)), ((0, 1e9), (4, 7))]
)
def test_a_push_moves_it_by_whole_cells_up_to_a_wall(offset, cell, seconds):
    world = make(HALL)
    agent = add(world, 4, 3, True)
    agent.push(offset, seconds=seconds)
    assert agent.cell == (cell if seconds == 0 else (4, 3))
    play(world, 0.3)
    assert agent.position == at(*cell)


@pytest.mark.parametrize("seconds", [0, 0.25])
@pytest.mark.parametrize("options", [{"pinned": True}, {"team": "red"}])
@pytest.mark.parametrize("method", ["steps", "exact"])
def test_a_firm_body_stops_a_push(method, options, seconds):
    world = make(["." * 9])
    agent = add(world, 0, 0)
    world.add_agent(at(4, 0), method=method, **options)
    agent.push((112, 0), seconds=seconds)
    for _ in range(30):
        world.update(1 / 30)
    assert agent.position == at(3, 0)


def test_pushes_add_up_outlast_a_save_and_leave_it_its_goal():
    world = make(HALL)
    agent = add(world, 4, 3, speed=10)
    agent.go_to(at(0, 3))
    agent.push((32, 0), seconds=0.4)
    agent.push((32, 0), seconds=0.4)
    play(world, 0.2, 0.05)
    assert agent.position == pytest.approx(at(6, 3))
    world = reloaded(world)
    play(world, 0.2, 0.05)
    assert world.agents[0].position == pytest.approx(at(8, 3))
    assert play(world, 14, 0.5) == {"arrived": 1}


def test_two_that_step_diagonally_come_no_nearer_than_at_a_corner():
    world, chance = make(["." * 9] * 9), random.Random(2)
    cells = list(itertools.product(range(9), repeat=2))
    for start, goal in zip(chance.sample(cells, 25), chance.sample(cells, 25), strict=True):
        add(world, *start, True, speed=chance.choice((30, 60, 160))).go_to(at(*goal))
    for _ in range(300):
        world.update(1 / 40)
        gaps = itertools.starmap(math.dist, itertools.combinations(world.positions.tolist(), 2))
        assert min(gaps) >= 16 / math.sqrt(2) - 1e-6


@pytest.mark.parametrize("is_stepping", [False, True])
def test_it_walks_out_of_fire_at_its_speed(is_stepping):
    world = make(HALL)
    agent = add(world, 5, 3)
    if is_stepping:
        agent.go_to(at(13, 3))
        world.update(0.05)
    world.add_terrain((32, 0, 128, 128), None, "fire")
    for _ in range(60):
        before = agent.position
        world.update(1 / 60)
        assert math.dist(before, agent.position) <= 2 + 1e-9
    assert not 2 <= agent.cell[0] < 10


def test_it_waits_under_a_crate_until_its_side_has_room_and_loads_meanwhile():
    world = make(["..#...."])
    first, second = add(world, 0, 0), add(world, 1, 0)
    world.add_obstacle((16, 0, 16, 16))
    play(world, 0.5)
    assert (first.cell, second.cell, second.state) == ((0, 0), (1, 0), "waiting")
    world = reloaded(world)
    assert [agent.cell for agent in world.agents] == [(0, 0), (1, 0)]
    world.agents[0].remove()
    play(world, 0.5)
    assert world.agents[0].position == at(0, 0)


def test_a_door_that_closes_on_one_with_the_key_is_opened_again():
    world = make(["......."])
    door, agent = world.add_door((48, 0, 16, 16), "gate"), add(world, 0, 0, opens="gate")
    agent.go_to(at(6, 0))
    assert play(world, 0.4) == {"door": 1}
    door.close()
    assert play(world, 1) == {"door": 1, "arrived": 1}


def test_one_that_is_paused_stays_in_fire_until_it_resumes():
    world = make(HALL)
    agent = add(world, 5, 3)
    agent.pause()
    world.add_terrain((64, 32, 48, 48), None, "fire")
    play(world, 1)
    assert agent.position == at(5, 3)
    agent.resume()
    play(world, 1)
    assert math.dist(agent.position, at(5, 3)) == 32


def test_it_does_not_take_the_only_link_once_fire_covers_its_far_end():
    world = make(["...#" + "." * 20])
    world.add_link(at(2, 0), at(22, 0))
    agent = add(world, 0, 0)
    agent.go_to(at(23, 0))
    play(world, 0.1)
    world.add_terrain((320, 0, 48, 16), None, "fire")
    assert play(world, 2) == {"unreachable": 1}
    assert agent.position == at(2, 0)


def test_an_ogre_turns_back_with_the_one_ahead_when_a_body_bars_that():
    world, player = make(["." * 12] * 2), SimpleNamespace(position=(180, 8), radius=6)
    world.track(player)
    small, large = add(world, 2, 0), ogre(world, 0, 0)
    small.go_to(at(9, 0))
    large.go_to((144, 16))
    play(world, 0.05, 0.025)
    player.position = (small.position[0] + 10, 8)
    play(world, 3)
    assert small.position == at(9, 0)


@pytest.mark.parametrize(("size", "fire"), [((32, 32), (48, 32, 16, 16)), (None, (48, 32, 5, 5))])
def test_it_walks_out_of_fire_that_covers_only_a_part_of_its_place(size, fire):
    world = make(HALL)
    agent = world.add_agent((64, 48) if size else at(3, 2), method="steps", size=size)
    start = agent.position
    world.add_terrain(fire, None, "fire")
    play(world, 1 / 30)
    assert math.dist(agent.position, start) == pytest.approx(4)
    play(world, 1)
    assert (3, 2) not in tiles_of(agent)


@pytest.mark.parametrize("method", ["steps", "exact"])
@pytest.mark.parametrize(
    ("row", "events", "end"), [("." * 9, {"arrived": 1}, 0), ("###......", {"stuck": 1}, 4)]
)
def test_where_a_stranger_bars_its_way_out_of_fire_it_walks_another_or_waits(method, row, events, end):
    world = make([row])
    agent = add(world, 4, 0)
    world.add_agent(at(5, 0), method=method, team="other")
    world.add_terrain((32, 0, 48, 16), None, "fire")
    agent.go_to(at(8 * bool(end), 0))
    play(world, 1 / 30)
    assert math.dist(agent.position, at(4, 0)) <= 4
    assert (play(world, 5), agent.cell) == (events, (end, 0))


def test_it_is_lifted_to_the_far_side_of_a_crate_if_the_near_side_is_full():
    world = make(["......"])
    add(world, 0, 0)
    agent = add(world, 1, 0)
    world.add_obstacle((16, 0, 48, 16))
    play(world, 0.1)
    assert agent.cell == (4, 0)


@pytest.mark.parametrize("name", orientations.ORIENTATIONS)
def test_fire_that_catches_it_in_a_step_between_walls_does_not_put_it_back(tmp_path, name):
    blocked = np.ones((7, 7), int)
    blocked[1:6, 3] = 0
    world = trinav.World(orientations.load(tmp_path, name, blocked), budget_steps=8000)
    grid = world.grid()
    agent = world.add_agent(grid.center((3, 3)), method="steps")
    agent.go_to(grid.center((3, 5)))
    play(world, 1 / 15)
    before = agent.position
    world.add_terrain(shapely.Polygon(grid.corners((3, 3))), None, "fire")
    world.update(0.01)
    assert math.dist(before, agent.position) <= 1.2 + 1e-9
