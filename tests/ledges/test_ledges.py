"""The moves of a path, what a designer is told, edits, and sliced work."""

import math
import pickle
import random

import pytest
import shapely

import trinav
from trinav.ledges.field import Field
from trinav.ledges.ledges import graph_of

from .levels import SIZE, generate, level_of, stand, stands

JUMPING = trinav.Jumping()
GAP = ["                    "] * 12 + ["########    ########"]
TOWER = ["            "] * 3 + ["#####H######"] + ["     H      "] * 16 + ["############"]


def ledges_of(rows, jumping=JUMPING):
    world = trinav.World(level_of(rows))
    return world, world.ledges(size=SIZE, speed=160, jumping=jumping)


def kinds(path):
    return [move.kind for move in path.moves]


def test_a_gap_is_jumped_and_the_moves_add_up():
    path = ledges_of(GAP)[1].find_path(stand(0, 12), (312, 20))
    assert [kind for kind in kinds(path) if kind != "walk"] == ["jump"]
    assert (path[0], path[-1]) == (stand(0, 12), stand(19, 12))
    assert next(move for move in path.moves if move.kind == "jump").seconds == pytest.approx(2 * 570 / 1500)
    assert path.cost == pytest.approx(sum(move.seconds for move in path.moves))
    assert 304 / 160 <= path.cost <= 304 / 144
    assert [move.start for move in path.moves[1:]] == [move.end for move in path.moves[:-1]]
    assert pickle.loads(pickle.dumps(path)).moves == path.moves


def test_the_lower_edge_is_a_pit_and_a_wide_one_is_not_crossed():
    _, ledges = ledges_of(GAP, trinav.Jumping(jump_speed=200))
    assert ledges.ground_under((160, 20)) is None
    assert ledges.find_path(stand(0, 12), stand(19, 12)) is None
    near = ledges.find_path(stand(0, 12), stand(19, 12), partial=True)
    assert not near.complete
    assert 128 <= near[-1][0] <= 134
    assert ledges.reachable(stand(0, 12)).contains(shapely.Point(stand(7, 12)))
    assert not ledges.reachable(stand(0, 12)).intersects(shapely.Point(stand(12, 12)))
    assert [line.bounds[1] for line in ledges.unreachable(stand(0, 12))] == [192]


def test_a_ladder_is_climbed_at_its_speed_to_any_height():
    _, ledges = ledges_of(TOWER, trinav.Jumping(jump_speed=0, max_drop=20))
    for start, goal in (stand(5, 20), stand(5, 3)), (stand(5, 3), (88, 200)):
        path = ledges.find_path(start, goal)
        assert kinds(path) == ["climb"]
        assert path.cost == pytest.approx(abs(goal[1] - start[1]) / 100)


def test_a_floor_that_cannot_be_left_is_a_trap():
    _, ledges = ledges_of([row.replace("H", " ") for row in TOWER])
    assert [line.bounds[1] for line in ledges.traps(stand(0, 3))] == [320]
    assert len(ledges.floors()) == 3


def test_a_platform_is_jumped_through_and_dropped_through():
    _, ledges = ledges_of(["    "] * 9 + ["===="] + ["    "] * 3 + ["####"])
    assert kinds(ledges.find_path(stand(1, 13), stand(1, 9))) == ["jump"]
    assert kinds(ledges.find_path(stand(1, 9), stand(1, 13))) == ["drop"]


@pytest.mark.parametrize("degrees", [10, 45, 49.9, 51, 70])
def test_slopes_up_to_50_degrees_are_walked(degrees):
    rise = 100 * math.tan(math.radians(degrees))
    hill = [(0, 400), (100, 400), (200, 400 - rise), (300, 400 - rise), (300, 420), (0, 420)]
    world = trinav.World(trinav.Level.from_polygons((0, 0, 300, 420), [hill]))
    path = world.ledges(SIZE, 100, trinav.Jumping(jump_speed=0)).find_path((50, 0), (250, 0))
    if degrees < 50:
        assert (kinds(path), path.cost) == (["walk"], pytest.approx(2))
    else:
        assert path is None


def test_links_doors_and_terrain_follow_the_filter():
    world, ledges = ledges_of(GAP)
    a, b = stand(0, 12), stand(19, 12)
    door = world.add_door((64, 0, 8, 192), "gate")
    assert ledges.find_path(a, b) is None
    assert world.ledges(SIZE, 160, JUMPING, opens={"gate"}).find_path(a, b)
    door.open()
    world.add_terrain((150, 0, 4, 192), None, "fire")
    assert ledges.find_path(a, b) is None
    assert world.ledges(SIZE, 160, JUMPING, terrain={"fire": 1}).find_path(a, b)
    link = world.add_link(a, (b[0], b[1] - 30), cost=80)
    path = ledges.find_path(a, b)
    assert (path.links, path.cost) == ({0: link}, pytest.approx(0.5 + 0.2))
    assert world.ledges(SIZE, 160, JUMPING, links=False).find_path(a, b) is None


@pytest.mark.parametrize("seed", [0, *[pytest.param(seed, marks=pytest.mark.heavy) for seed in range(1, 6)]])
def test_after_edits_the_paths_are_those_of_a_new_world(seed):
    rows, chance = generate(seed, marks="#=H^/"), random.Random(seed)
    (world, ledges), places, edits = ledges_of(rows), stands(rows), []
    adders = [world.add_obstacle, world.add_platform, world.add_ladder, world.add_floor]
    adders += [lambda box: world.add_terrain(box, None), lambda box: world.add_terrain(box, 1)]
    for _ in range(12):
        box = chance.randrange(600), chance.randrange(380), chance.randint(8, 90), chance.randint(8, 90)
        edits += filter(None, [chance.choice(adders)(box)])
        if edits and chance.random() < 0.4:
            edits.pop(chance.randrange(len(edits))).remove()
        fresh = trinav.World.load(world.level, world.save()).ledges(SIZE, 160, JUMPING)
        for ends in [chance.sample(places, 2) for _ in range(10)]:
            path, expected = ledges.find_path(*ends), fresh.find_path(*ends)
            assert (path and path.cost) == (expected and pytest.approx(expected.cost, abs=0.02))


@pytest.mark.heavy
def test_in_play_the_work_is_sliced_and_an_edit_redoes_little():
    rows = generate(1, 200, 30)
    world = trinav.World(level_of(rows), budget_steps=1000)
    world.update(0)
    ledges, ends = world.ledges(SIZE, 160, JUMPING), random.Random(0).sample(stands(rows), 2)
    request, steps = world.scheduler.request(ledges, *ends, partial=True), []
    while not request.done:
        world.update(0)
        steps.append(world.scheduler.used_steps)
    assert len(steps) > 5
    assert max(steps) < 3000
    assert request.path.moves == ledges.find_path(*ends, partial=True).moves
    whole = graph_of(ledges).queued
    world.add_obstacle((1600, 100, 16, 16))
    ledges.find_path(*ends)
    assert 0 < graph_of(ledges).queued - whole < whole / 5


def test_they_go_on_with_another_level():
    world, ledges = ledges_of(GAP, trinav.Jumping(jump_speed=0))
    world.replace_level(level_of([row.replace("#    #", "######") for row in GAP]))
    assert ledges.find_path(stand(0, 12), stand(19, 12)).cost == pytest.approx(304 / 160)


def test_above_the_map_is_sky_into_which_walls_and_doors_go_on():
    rows = ["                "] * 2 + ["#####      #####"]
    a, b = stand(0, 2), stand(15, 2)
    world, ledges = ledges_of(rows)
    assert next(
        move for move in ledges.find_path(a, b).moves if move.kind == "jump"
    ).seconds == pytest.approx(0.76)
    assert ledges.ground_under((a[0], -1e12)) == a
    for add in world.add_obstacle, lambda box: world.add_terrain(box, None):
        for top, is_passed in (1, True), (0, False), (-20, False):
            thing = add((32, top, 32, 32 - top))
            assert (ledges.find_path(a, b) is not None) == is_passed
            assert is_passed or all(line.bounds[1] == 32 for line in ledges.floors())
            thing.remove()
    assert ledges_of(["  #" + row[3:] for row in rows])[1].find_path(a, b) is None


def test_ladders_are_joined_from_any_pieces():
    tiles = [(x, y, 8, 16) for x in (80, 88) for y in range(48, 320, 16)]
    bent = shapely.union(shapely.box(80, 48, 96, 320), shapely.box(96, 300, 150, 320))
    for pieces in tiles, [bent], [(80, 48, 16, 200), (80, 200, 16, 120)]:
        world, ledges = ledges_of([row.replace("H", " ") for row in TOWER], trinav.Jumping(jump_speed=0))
        for piece in pieces:
            world.add_ladder(piece)
        assert ledges.find_path(stand(5, 20), stand(5, 3)).cost == pytest.approx(17 * 16 / 100)


@pytest.mark.heavy
@pytest.mark.parametrize("has_links", [False, True])
def test_the_first_searches_are_short_and_find_what_a_whole_field_does(has_links):
    rows, chance = generate(2, 120, 50, "#=H^/"), random.Random(0)
    world, places = trinav.World(level_of(rows)), stands(rows)
    for _ in range(3 * has_links):
        world.add_link(*chance.sample(places, 2), cost=10)
    ledges, steps, whole = world.ledges(SIZE, 160, JUMPING), 0, 0
    graph = graph_of(ledges)
    for start, goal in [chance.sample(places, 2) for _ in range(100)]:
        source, target = graph.space.ledge_under(*start), graph.space.ledge_under(*goal)
        if source is None or target is None:
            continue
        field, search = Field(graph), ledges.search(start, goal)
        field.add_goal(target, target.nearest(goal[0]), target.nearest(goal[0]))
        whole += field.advance(math.inf, None, 0)
        steps += search.advance(10**9)
        label = field.best(source, start[0])
        expected = label and pytest.approx(label.time_from(source.nearest(start[0]), 160), abs=0.02)
        assert (search.path and search.path.cost) == expected
    assert steps < whole / 8


def test_a_search_that_edits_interrupt_gives_the_path_of_the_world_as_it_is():
    rows, chance = generate(3, marks="#=H"), random.Random(0)
    (world, ledges), places = ledges_of(rows), stands(rows)
    for ends in [chance.sample(places, 2) for _ in range(10)]:
        world.add_obstacle((chance.randrange(600), chance.randrange(380), 30, 8))
        search = ledges.search(*ends, partial=True)
        search.advance(chance.randrange(2000))
        if not search.done:
            world.obstacles[0].remove()
        search.advance(10**9)
        expected = ledges.find_path(*ends, partial=True)
        assert (search.path and search.path.cost) == (expected and pytest.approx(expected.cost, abs=1e-3))


@pytest.mark.parametrize("has_floor", [True, False])
def test_a_body_that_a_spring_throws_up_steers_onto_a_ledge(has_floor):
    rows = (
        [" " * 12] * 3
        + ["####        "]
        + [" " * 12] * 16
        + ["#####   ####".replace(" ", "# "[not has_floor])]
    )
    (world, ledges), start, goal = ledges_of(rows), stand(10, 20), stand(0, 3)
    spring = world.add_link(stand(8, 20), (104, -13), two_way=False, cost=16)
    move = next(move for move in ledges.find_path(start, goal).moves if move.kind == "link")
    assert move.seconds == pytest.approx(0.1 + math.sqrt(2 * 48 / 1500))
    enemy, events = world.add_agent(start, speed=160, size=SIZE, jumping=JUMPING), []
    enemy.go_to(goal)
    for _ in range(120):
        events += [event.kind for event in world.update(1 / 60)]
    assert (events, enemy.position) == (["link", "arrived"], pytest.approx(goal))
    spring.remove()
    world.add_link(stand(8, 20), (120, -13), two_way=False)
    assert ledges.find_path(start, goal) is None


@pytest.mark.heavy
@pytest.mark.parametrize("numbers", [{"jump_cut": 0.3}, {"air_jumps": 2, "jump_speed": 330, "jump_cut": 0}])
def test_a_body_makes_its_paths_of_aimed_jumps_in_their_time(numbers):
    rows, chance, jumping = generate(4, marks="#=H^/"), random.Random(0), trinav.Jumping(**numbers)
    (world, ledges), places = ledges_of(rows, jumping), stands(rows)
    paths = [path for _ in range(20) if (path := ledges.find_path(*chance.sample(places, 2)))]
    assert len(paths) > 10
    for path in paths:
        enemy = world.add_agent(path[0], speed=160, size=SIZE, jumping=jumping)
        enemy.go_to(path[-1])
        events = [event.kind for _ in range(round(60 * path.cost) + 20) for event in world.update(1 / 60)]
        assert (events, enemy.position) == (["arrived"], pytest.approx(path[-1]))
        enemy.remove()
