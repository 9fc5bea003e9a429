"""Agents that step from cell to cell."""

import math
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import trinav

from ...grid import orientations

ROOM = ["........"] * 6


def at(x, y):
    return (16.0 * x + 8, 16.0 * y + 8)


def make(rows=ROOM, **options):
    return trinav.World(
        trinav.Level.from_array([[mark == "#" for mark in row] for row in rows], 16, **options),
        budget_steps=8000,
    )


def add(world, x, y, diagonal=False, **options):
    return world.add_agent(at(x, y), method="steps", diagonal=diagonal, **options)


def play(world, seconds, dt=1 / 30):
    """Counts the events by kind, and checks all along that no two meet."""
    events = Counter()
    for _ in range(round(seconds / dt)):
        events.update(event.kind for event in world.update(dt))
        agents = world.agents
        assert len({agent.cell for agent in agents}) == len(agents)
        if len(agents) < 30:
            assert all(math.dist(a.position, b.position) > 7 for a, b in combinations(agents, 2))
    return events


def crowd(seed, count=300, size=16, diagonal=False):
    chance = random.Random(seed)
    walls = np.zeros(1024, bool)
    walls[chance.sample(range(1024), 102)] = True
    world = trinav.World(trinav.Level.from_array(walls.reshape(32, 32), size))
    grid = world.grid(diagonal=False)
    cells = max(
        (list(grid.reachable(grid.nearest((n * size, 16 * size)), 1e9)) for n in (8, 16, 24)), key=len
    )
    goals = {}
    for start, goal in zip(chance.sample(cells, count), chance.sample(cells, count), strict=True):
        agent = world.add_agent(grid.center(start), method="steps", diagonal=diagonal)
        agent.go_to(grid.center(goal))
        goals[agent] = goal
    return world, goals


@pytest.mark.heavy
@pytest.mark.parametrize("diagonal", [False, True])
def test_300_reach_their_own_goals_within_20_seconds(diagonal):
    world, goals = crowd(0, diagonal=diagonal)
    assert play(world, 20)["arrived"] == 300
    assert all(agent.cell == goal for agent, goal in goals.items())


@pytest.mark.parametrize(("diagonal", "length"), [(False, 160), (True, 32 + 64 * math.sqrt(2))])
def test_it_takes_a_shortest_way_at_its_speed(diagonal, length):
    world = make()
    agent = add(world, 0, 0, diagonal, speed=50)
    agent.go_to(at(6, 4))
    play(world, 1)
    assert agent.state == "moving"
    assert agent.remaining == pytest.approx(length - 50)
    assert agent.waypoints[-1] == agent.goal == agent.path.points[-1] == at(6, 4)
    assert math.hypot(*agent.velocity) == pytest.approx(50)
    assert play(world, length / 50 - 0.9) == {"arrived": 1}
    assert (agent.position, agent.cell, agent.state, agent.order) == (at(6, 4), (6, 4), "idle", None)


@pytest.mark.parametrize("speed", [120, 47])
@pytest.mark.parametrize("goal", [None, (6, 1), (4, 1), (0, 1)])
def test_two_swap_in_a_dead_end(goal, speed):
    world = make(["#.######", "........", "#.######"])
    outer, inner = add(world, 3, 1), add(world, 7, 1, speed=speed)
    outer.go_to(at(7, 1))
    if goal:
        inner.go_to(at(*goal))
    play(world, 12)
    assert outer.cell == (7, 1)
    assert goal in (None, inner.cell)


@pytest.mark.parametrize("options", [{"pinned": True}, {"team": "red"}, {"speed": 0}])
def test_it_goes_round_those_who_make_no_way_or_is_stuck(options):
    world = make()
    guards = [add(world, 3, y, **options) for y in range(6)]
    agent = add(world, 0, 0)
    agent.go_to(at(7, 0))
    assert play(world, 5) == {"stuck": 1}
    guards.pop().remove()
    assert play(world, 4) == {"arrived": 1}
    assert [guard.cell for guard in guards] == [(3, y) for y in range(5)]


@pytest.mark.parametrize("seed", [1, 19, 27, 29])
def test_eight_sort_themselves_out_among_dead_ends(seed):
    rows = ["#.#.#.#.#.#"] * 2 + ["." * 11] + ["#.#.#.#.#.#"] * 2
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "."]
    world, chance = make(rows), random.Random(seed)
    agents, goals = [add(world, *cell) for cell in chance.sample(cells, 8)], chance.sample(cells, 8)
    for agent, goal in zip(agents, goals, strict=True):
        agent.go_to(at(*goal))
    play(world, 30, 0.1)
    assert [agent.cell for agent in agents] == goals


@pytest.mark.parametrize("name", orientations.ORIENTATIONS)
def test_they_step_between_neighbours_on_every_orientation(tmp_path, name):
    world = trinav.World(orientations.load(tmp_path, name, np.zeros((6, 6), int)), budget_steps=10**6)
    grid = world.grid()
    agents = [world.add_agent(grid.center((x, 1)), method="steps") for x in range(1, 5)]
    for x, agent in enumerate(agents):
        agent.go_to(grid.center((4 - x, 4)))
    for _ in range(120):
        before = [agent.cell for agent in agents]
        world.update(1 / 60)
        assert len({agent.cell for agent in agents}) == 4
        assert all(a.cell in [cell, *grid.neighbors(cell)] for a, cell in zip(agents, before, strict=True))
    assert [agent.position for agent in agents] == [grid.center((4 - x, 4)) for x in range(4)]


def test_many_who_are_sent_to_one_cell_settle():
    world = make()
    for x in range(8):
        add(world, x, 0).go_to(at(4, 4))
    assert play(world, 4) == {"arrived": 8}
    assert not world.velocities.any()


def test_it_reacts_to_edits():
    world = make()
    agent = add(world, 0, 0)
    agent.go_to(at(7, 0))
    play(world, 0.1)
    wall = world.add_obstacle((64, 0, 16, 96))
    assert play(world, 2) == {"unreachable": 1}
    assert agent.cell == (3, 0)
    wall.remove()
    assert play(world, 2) == {"arrived": 1}
    crate = world.add_obstacle((112, 0, 16, 16))
    play(world, 0.1)
    assert agent.cell in [(6, 0), (7, 1)]
    agent.position = at(0, 0)
    agent.go_to(crate)
    assert play(world, 2) == {"arrived": 1}
    assert agent.cell == (6, 0)


def test_it_goes_round_dear_terrain():
    world = make(terrain=[trinav.Terrain((16, 0, 96, 16), cost=9)])
    agent = add(world, 0, 0, True)
    agent.go_to(at(7, 0))
    while not world.update(0.05):
        assert agent.cell[1] or agent.cell[0] in (0, 7)


@pytest.mark.parametrize("waits", [False, True])
def test_two_pass_through_a_link(waits):
    world = make(["...#..."] * 3, links=[trinav.Link(at(2, 1), at(4, 1))])
    a, b = add(world, 0, 1, wait_at_links=waits), add(world, 6, 1)
    a.go_to(at(6, 1))
    b.go_to(at(0, 1))
    events = play(world, 2)
    assert (a.state == "crossing") == waits
    a.cross()
    assert events + play(world, 2) == {"link": 2, "arrived": 2}


def test_a_key_opens_a_door():
    world = make(["......."])
    door = world.add_door((48, 0, 16, 16), "gate")
    agent = add(world, 0, 0)
    agent.go_to(at(6, 0))
    assert play(world, 2) == {"unreachable": 1}
    agent.opens = "gate"
    assert play(world, 2) == {"door": 1, "arrived": 1}
    assert door.is_open


def test_queue_patrol_and_stop():
    world = make()
    agent = add(world, 0, 0)
    agent.go_to(at(3, 0))
    agent.go_to(at(3, 5), 32, queue=True)
    assert play(world, 2) == {"arrived": 2}
    assert agent.cell == (3, 3)
    agent.patrol([at(0, 3), at(3, 3)])
    assert play(world, 2.1) == {"arrived": 5}
    agent.stop()
    assert not play(world, 1)
    assert agent.position == at(*agent.cell)


def test_followers_surround_their_target():
    world = make()
    hero, pack = add(world, 5, 3), [add(world, 0, y) for y in range(4)]
    for agent in pack:
        agent.follow(hero)
    assert play(world, 4) == {"arrived": 4}
    assert {agent.cell for agent in pack} == {(4, 3), (6, 3), (5, 2), (5, 4)}
    hero.remove()
    assert play(world, 1) == {"unreachable": 4}


def test_wander_and_flee():
    world = make()
    agent, seen = add(world, 3, 3), set()
    agent.wander(at(3, 3), 33, 0.1)
    for _ in range(100):
        assert not world.update(0.1)
        seen.add(agent.cell)
    assert len(seen) > 5
    assert all(math.dist(cell, (3, 3)) <= 2 for cell in seen)
    agent.flee(at(3, 3), 60)
    assert play(world, 3) == {"arrived": 1}
    assert math.dist(agent.position, at(3, 3)) >= 60


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(4))
def test_no_two_meet_whatever_the_game_does(seed):
    world, chance = make(["........", ".#..#.#.", "........"] * 3), random.Random(seed)
    world.add_link(at(0, 0), at(7, 8))
    crate = world.add_obstacle((0, 32, 16, 16))

    def spot():
        return at(chance.randrange(8), chance.randrange(9))

    def another():
        speed = chance.uniform(30, 200)
        return world.add_agent(spot(), speed=speed, method="steps", diagonal=chance.random() < 0.5)

    for _ in range(14):
        another()
    acts = [
        lambda a, b: a.go_to(spot(), chance.choice([0, 30]), queue=chance.random() < 0.3),
        lambda a, b: a.follow(b),
        lambda a, b: a.flee(b, 50),
        lambda a, b: a.wander(spot(), 40, 0),
        lambda a, b: a.patrol([spot(), spot()]),
        lambda a, b: (a.remove(), another()),
        lambda a, b: setattr(a, "position", spot()),
        lambda a, b: setattr(a, "diagonal", not a.diagonal),
        lambda a, b: setattr(a, "pinned", not a.pinned),
        lambda a, b: world.move_group([a, b], spot()),
    ]
    for turn in range(300):
        chance.choice(acts)(*chance.sample(world.agents, 2))
        if turn % 9 == 0:
            crate.remove()
            crate = world.add_obstacle((*spot(), 4, 4))
        play(world, 0.1, chance.choice([0.1, 0.02]))
        assert all(agent.remaining >= 0 and agent.waypoints for agent in world.agents)


def test_an_agent_that_does_not_step_follows_one_that_does():
    world = make()
    leader, free = add(world, 2, 2), world.add_agent(at(0, 0))
    leader.go_to(at(7, 5))
    free.follow(leader)
    for _ in range(90):
        world.update(1 / 30)
    assert 11 < math.dist(free.position, at(7, 5)) < 20
    assert free.cell is None


def test_what_cannot_work_with_steps_raises_and_changes_nothing():
    world = make([".."])
    agent, other = add(world, 0, 0), add(world, 0, 0)
    assert other.cell == (1, 0)
    for call in (
        lambda: setattr(agent, "turn_rate", 90),
        lambda: setattr(agent, "method", "exact"),
        lambda: add(world, 0, 0, acceleration=9),
        lambda: add(world, 0, 0),
    ):
        with pytest.raises(ValueError, match="steps"):
            call()
    assert (len(world.agents), agent.order, agent.method, agent.turn_rate) == (2, None, "steps", None)


@pytest.mark.parametrize("wait", [1, 10])
def test_those_who_come_to_a_link_from_all_sides_take_it_in_turn(wait):
    links = [trinav.Link(at(9, 4), at(11, 4), 10), trinav.Link(at(0, 0), at(14, 0), 5000)]
    world = make(["." * 10 + "#...."] * 9, links=links)
    starts = [(9, 2), (9, 6), (7, 4), (7, 2), (7, 6), (5, 4)]
    agents = [add(world, *cell, diagonal=True, wait_at_links=True) for cell in starts]
    for row, agent in enumerate(agents):
        agent.go_to(at(14, row + 2))
    taken = []
    for frame in range(150):
        taken += [event.link for event in world.update(1 / 30) if event.kind == "link"]
        for agent in agents if frame % wait == 0 else ():
            agent.cross()
    assert taken == links[:1] * 6
    assert [agent.cell for agent in agents] == [(14, row + 2) for row in range(6)]
