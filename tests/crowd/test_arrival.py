"""What "arrived" means, and how pursuers and squads share a goal."""

import math
import random
from types import SimpleNamespace

import numpy as np
import pytest
import shapely

import trinav

from .scenes import Stage, block, kinds, play, room, run

HOUSE = (436, 286, 128, 128)
SIDES = [(100, 350), (900, 350), (500, 50), (500, 650)]


def gaps(agents, thing):
    return [shapely.Point(agent.position).distance(thing) for agent in agents]


@pytest.mark.heavy
def test_a_horde_arrives_only_in_range_rests_and_goes_on_when_its_target_leaves():
    world = room(3000, 1000)
    player = world.add_agent((600, 500), 10, team="hero")
    horde = block(world, 200, 500, 10, 25, radius=10, speed=90)
    for each in horde:
        each.follow(player)
    assert kinds(world, 25) in (["arrived"] * 6, ["arrived"] * 7)  # seven fit if they squeeze
    assert not world.velocities.any()
    assert all((each.state == "idle") == (math.dist(each.position, (600, 500)) < 22.01) for each in horde)
    assert {each.order.kind for each in horde} == {"follow"}
    player.position = (2500, 500)
    play(world, 1)
    assert {each.state for each in horde} == {"moving"}


def test_one_that_is_held_back_takes_the_first_place_that_is_freed():
    world = room()
    prey, pack = world.add_agent((300, 150), pinned=True), block(world, 100, 150, 3)
    for wolf in pack:
        wolf.follow(prey)
    inner = [event.agent for event in play(world, 8)]
    assert 5 <= len(inner) <= 6
    inner[0].remove()
    newcomers = [event.agent for event in play(world, 4)]
    assert 1 <= len(newcomers) <= 7 - len(inner)
    assert not set(newcomers) & set(inner)


@pytest.mark.heavy
@pytest.mark.parametrize(("side", "within"), [(5, 100), (7, 100)])
@pytest.mark.parametrize("order", ["follow", "go_to"])
def test_archers_spread_along_their_range_and_close_up_when_it_is_full(order, side, within):
    world = room(1000, 600)
    target, archers = world.add_agent((700, 300), 8, pinned=True), block(world, 300, 300, side, 20, radius=8)
    for archer in archers:
        archer.follow(target, within) if order == "follow" else archer.go_to(target.position, within)
    ranges = [
        math.dist(event.agent.position, (700, 300)) for _ in range(1800) for event in world.update(1 / 60)
    ]
    assert len(ranges) == len(archers)
    assert max(ranges) < within + 0.01
    distances = gaps(archers, shapely.Point(700, 300))
    assert max(distances) < within + 2  # latecomers may jostle them
    assert np.median(distances) > 0.8 * within


def test_a_chaser_with_an_acceleration_limit_catches_slower_prey():
    world = room(4000, 400)
    prey, chaser = world.add_agent((300, 200), 10), world.add_agent((50, 200), 10, acceleration=200)
    prey.steer((60, 0))
    chaser.follow(prey)
    assert kinds(world, 10) == ["arrived"]
    assert math.dist(prey.position, chaser.position) < 24


@pytest.mark.parametrize("who", [0, 1])
def test_a_follower_heeds_a_change_of_either_radius(who):
    world = room()
    pair = world.add_agent((300, 150)), world.add_agent((50, 150))
    pair[1].follow(pair[0])
    pair[who].radius = 30
    assert kinds(world, 4) == ["arrived"]
    assert math.dist(*world.positions) == pytest.approx(1.1 * 36 - 1, abs=1.01)


@pytest.mark.parametrize("start", SIDES)
@pytest.mark.parametrize("goal", ["obstacle", "door", "rect", "point", "point in a wall"])
def test_a_building_is_approached_on_the_near_side(goal, start):
    world = room(1000, 700, [HOUSE] * (goal in ("rect", "point in a wall")))
    made = {"obstacle": world.add_obstacle, "point": world.add_obstacle, "door": world.add_door}.get(
        goal, tuple
    )(HOUSE)
    unit = world.add_agent(start, 8)
    unit.go_to((520, 340) if "point" in goal else made)
    assert kinds(world, 4) == ["unreachable" if "point" in goal else "arrived"]
    assert math.dist(unit.position, start) == pytest.approx(math.dist(start, (500, 350)) - 72, abs=0.5)


def test_the_nearest_part_of_a_shape_is_measured_on_foot():
    world = room(obstacles=[(190, 0, 10, 250)])
    agent = world.add_agent((150, 30))
    agent.go_to((220, 20, 40, 200))
    assert kinds(world, 5) == ["arrived"]
    assert agent.position[1] > 205


@pytest.mark.heavy
def test_a_squad_spreads_round_a_building():
    world = room(1000, 700)
    house, squad = world.add_obstacle(HOUSE), block(world, 150, 350, 5, 20, radius=8)
    for unit in squad:
        unit.go_to(house)
    assert kinds(world, 12) == ["arrived"] * 25
    assert max(gaps(squad, house.shape)) < 9


def test_a_squad_that_is_sent_to_an_area_ends_inside_it():
    world, area = room(), shapely.Point(300, 150).buffer(50)
    for unit in block(world, 60, 150, 4):
        unit.go_to(area)
    assert kinds(world, 10) == ["arrived"] * 16
    assert shapely.contains_xy(area, world.positions).all()


def test_a_shape_takes_a_stopping_distance_and_an_obstacle_may_move():
    world = room()
    cart, agent = world.add_obstacle((300, 20, 20, 20)), world.add_agent((20, 30))
    agent.go_to(cart, 50)
    play(world, 0.5)
    cart.move_to((300, 260, 20, 20))
    assert kinds(world, 4) == ["arrived"]
    assert 48 < gaps([agent], cart.shape)[0] <= 50


def test_a_shape_in_a_sealed_room_is_unreachable_until_a_way_opens():
    world = room()
    wall, agent = world.add_obstacle((200, 0, 10, 300)), world.add_agent((20, 150))
    agent.go_to((300, 100, 50, 50))
    assert kinds(world, 3) == ["unreachable"]
    wall.remove()
    assert kinds(world, 3) == ["arrived"]


@pytest.mark.parametrize(
    ("goal", "error"), [(shapely.Polygon(), ValueError), ("ab", TypeError), ((1, 2, 3), TypeError)]
)
def test_a_bad_goal_is_refused_and_the_order_stands(goal, error):
    world = room()
    agent = world.add_agent((20, 20))
    agent.go_to((50, 50))
    with pytest.raises(error, match="goal"):
        agent.go_to(goal)
    assert agent.order.goal == (50, 50)


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(3))
def test_those_who_fill_a_corridor_end_on_their_goals_and_stay_there(seed):
    world = Stage(seed=seed).corridor()
    goals = [agent.goal for agent in world.agents]
    assert run(world, 30).count("arrived") == 60
    play(world, 10)
    assert not np.diff(run(world, 5, until_idle=False).tracks, axis=0).any()
    assert world.positions == pytest.approx(np.array(goals))


@pytest.mark.parametrize("seed", range(100 if trinav.COMPILED else 4))
def test_every_option_works_with_every_order_and_method(seed):
    rng = random.Random(seed)
    walls = [(130, 0, 10, 220), (250, 80, 10, 220), [(40, 150), (90, 140), (70, 200)]]
    links = rng.choice([[], [trinav.Link((110, 30), (160, 30), 20)]])
    world = room(
        obstacles=walls, links=links, terrain=rng.choice([[], [trinav.Terrain((160, 100, 60, 60), 3)]])
    )
    options = {
        "method": rng.choice(["exact", "funnel", "centroid", "grid"]),
        "acceleration": rng.choice([None, 100, 600]),
        "turn_rate": rng.choice([None, 90, 720]),
        "radius": rng.choice([3, 6, 9]),
        "cell_size": 10,
    }
    agent, target = world.add_agent((30, 30), **options), world.add_agent((350, 250), pinned=True)
    world.add_agent((195, 200), pinned=rng.random() < 0.5)
    within = rng.choice([0, 40])
    order, reach = rng.choice(
        [
            (lambda: agent.go_to((350, 200), within), shapely.Point(350, 200).buffer(within + 0.1)),
            (
                lambda: agent.go_to((320, 150, 60, 50), within),
                shapely.box(320, 150, 380, 200).buffer(within + 0.1),
            ),
            (lambda: agent.follow(target, within), shapely.Point(350, 250).buffer(max(within, 17) + 0.1)),
            (lambda: agent.follow(target, 70, keep_away=40), shapely.Point(350, 250).buffer(70.1)),
            (lambda: agent.patrol([(350, 200), (30, 30)], 99), shapely.Point(350, 200).buffer(0.1)),
            (lambda: world.move_group([agent], (350, 200)), shapely.Point(350, 200).buffer(0.1)),
        ]
    )
    order()
    for _ in range(3):
        assert "arrived" not in kinds(world, rng.uniform(0.1, 0.5))
        agent.push((rng.uniform(-20, 20), rng.uniform(-20, 20))) if rng.random() < 0.7 else setattr(
            agent, "radius", 5
        )
    seen = run(world, 60, rng.choice([1 / 20, 1 / 60]))
    assert seen.events["arrived"] == {agent: 1}
    assert not seen.events["unreachable"]
    assert reach.covers(shapely.Point(agent.position))
    assert seen.clearance > 0.998


def test_a_grid_agent_with_a_turn_rate_gets_through_tight_bends():
    rows = ["#######", "#.....#", "#####.#", "#.#...#", "#.#.###", "#.....#", "#######"]
    world = trinav.World(
        trinav.Level.from_array([[c == "#" for c in row] for row in rows], 16), budget_steps=8000
    )
    world.add_agent((73, 89), method="grid", turn_rate=90).go_to((24, 24))
    assert run(world, 30).count("arrived") == 1


def test_one_that_is_pushed_onto_a_link_still_takes_orders():
    world = room(links=[trinav.Link((100, 150), (380, 150))])
    agent = world.add_agent((40, 150))
    agent.go_to((390, 150))
    play(world, 0.4)
    agent.push((8, 0))
    agent.go_to((40, 40))
    assert kinds(world, 3) == ["arrived"]


def test_taking_cover_is_one_line_and_ends_out_of_sight():
    world, enemy = room(obstacles=[(180, 120, 30, 60)]), (350, 150)
    squad = [world.add_agent((200, y)) for y in (40, 60, 250)]
    for agent in squad:
        agent.go_to(world.reachable_area(agent.position, 200) - world.visible_area(enemy))
    assert kinds(world, 4) == ["arrived"] * 3
    assert not any(world.line_of_sight(agent.position, enemy) for agent in squad)


def corridor():
    return room(288, 16)


@pytest.mark.parametrize("team", [None, "enemy"])
@pytest.mark.parametrize("count", [1, 3])
def test_those_who_cannot_swap_ends_come_to_rest(count, team):
    world = corridor()
    for n in range(count):
        world.add_agent((24 + 16 * n, 8)).go_to((264 - 16 * n, 8))
        world.add_agent((264 - 16 * n, 8), team=team).go_to((24 + 16 * n, 8))
    events = play(world, 90, 1 / 20)
    assert {event.agent for event in events} == set(world.agents)
    assert {event.kind for event in events} <= {"arrived", "stuck"}
    assert np.ptp(run(world, 10, 1 / 20, until_idle=False).tracks, axis=0).max() == 0


def test_one_that_rests_in_a_deadlock_goes_on_when_the_other_has_gone():
    world = corridor()
    west, east = world.add_agent((24, 8)), world.add_agent((264, 8), team="enemy")
    west.go_to((264, 8))
    east.go_to((24, 8))
    assert kinds(world, 30) == ["stuck", "stuck"]
    assert west.state == east.state == "waiting"
    east.remove()
    assert kinds(world, 3) == ["arrived"]


def test_one_with_no_path_is_not_stuck_when_somebody_holds_it_up():
    world = corridor()
    world.add_obstacle((200, 0, 10, 16))
    world.add_agent((100, 8), pinned=True)
    world.add_agent((24, 8)).go_to((264, 8))
    assert kinds(world, 20) == ["unreachable"]


def test_a_shape_is_reached_on_the_side_of_a_wall_that_is_open():
    """The nearest side is sealed off, and the open one lies close beside it."""
    world = room(200, 200, [(98, 0, 4, 180), (0, 176, 60, 4), (56, 0, 4, 180)])
    agent = world.add_agent((20, 190), 3)
    agent.go_to((92, 20, 16, 8))
    world.add_obstacle((60, 176, 40, 4))
    assert kinds(world, 5) == ["arrived"]
    assert agent.position[0] > 102


@pytest.mark.parametrize("order", ["follow", "go_to"])
def test_nobody_comes_out_of_a_link_on_top_of_another(order):
    world = room(1000, 200)
    world.add_link((280, 100), (900, 100))
    player, wolf = world.add_agent((900, 100), 12, team=1, pinned=True), world.add_agent((100, 100), 12)
    wolf.follow(player) if order == "follow" else wolf.go_to((960, 100))
    seen = run(world, 5, until_idle=False)
    assert (seen.count("link"), seen.count("arrived")) == (1, 1)
    assert seen.closest > 0.8


def test_a_link_is_entered_from_beside_one_who_stands_on_it():
    world = room(1000, 200)
    world.add_link((280, 100), (900, 100))
    world.add_agent((280, 100), pinned=True)
    world.add_agent((100, 100)).go_to((960, 100))
    assert kinds(world, 5) == ["link", "arrived"]


@pytest.mark.parametrize("frame", range(82, 90))
def test_a_way_that_opens_just_before_a_dead_end_is_not_reported_unreachable(frame):
    """The walk to the wall takes 170 px, which is 85 frames. An earlier edit has just made the agent search."""
    world = corridor()
    wall, crate = world.add_obstacle((200, 0, 10, 16)), world.add_obstacle((280, 0, 8, 16))
    world.add_agent((24, 8)).go_to((250, 8))
    before = kinds(world, 75 / 60)
    crate.remove()
    before += kinds(world, (frame - 75) / 60)
    wall.remove()
    assert (before, kinds(world, 2)) == (["unreachable"] * (frame > 85), ["arrived"])


def test_one_that_had_no_way_hears_of_an_opening_while_it_makes_way():
    world = room(
        208, 64, [(0, 0, 160, 32), (192, 0, 16, 32), (160, 0, 32, 16), (0, 48, 176, 16), (192, 48, 16, 16)]
    )
    passer, waiter = world.add_agent((184, 40)), world.add_agent((168, 24))
    passer.go_to((0, 20), 30)
    waiter.go_to((120, 40))
    play(world, 13 / 60)
    crate = world.add_obstacle((112, 27, 30, 26))
    events = play(world, 18 / 60)
    crate.remove()
    events += play(world, 10)
    assert [event.kind for event in events if event.agent is waiter][-1] == "arrived"


def test_one_whose_detours_lead_nowhere_comes_to_rest():
    """Its place is in a corner, behind one that is pinned and one that it has pushed in there."""
    world = room(100, 100)
    world.add_agent((11.8, 81.9), pinned=True)
    first, late = world.add_agent((22.4, 92)), world.add_agent((70, 94))
    first.go_to((22.4, 92))
    late.go_to((6, 94))
    assert {event.agent for event in play(world, 30)} == {first, late}
    assert np.ptp(run(world, 2, until_idle=False).tracks, axis=0).max() == 0


@pytest.mark.parametrize("width", [12.5, 13, 14, 15, 16])
def test_something_solid_at_the_end_of_a_narrow_way_is_arrived_at(width):
    world = room(100, width)
    crate, agent = world.add_obstacle((84, 0, 16, width)), world.add_agent((20, width / 2))
    agent.go_to(crate)
    assert kinds(world, 2) == ["arrived"]
    assert agent.position[0] == pytest.approx(78, abs=0.5)


@pytest.mark.heavy
def test_a_horde_comes_to_rest_as_it_arrives_although_a_place_at_its_target_is_free():
    """A ring of pinned agents has free places inside. Each search for a way to them is long, and fails."""
    world, rng = room(1600, 1600), random.Random(0)
    player = world.add_agent((800, 800), team="player")
    for n in range(14):
        angle = math.tau * n / 14
        world.add_agent((800 + 28 * math.cos(angle), 800 + 28 * math.sin(angle)), pinned=True)
    for _ in range(600):
        angle, distance = rng.uniform(0, math.tau), rng.uniform(100, 500)
        world.add_agent((800 + distance * math.cos(angle), 800 + distance * math.sin(angle))).follow(player)
    play(world, 8)
    assert sum(agent.state == "moving" for agent in world.agents) < 30


@pytest.mark.parametrize("seed", range(4))
def test_pursuers_that_wait_behind_one_who_has_the_only_place_are_not_stuck(seed):
    world, rng = room(470, 350), random.Random(seed)
    player = SimpleNamespace(pos=(rng.uniform(210, 330), rng.uniform(185, 210)))
    for n in range(5):
        world.add_agent((24 + 47 * n, rng.uniform(260, 330)), 16, 60).follow(player, 10)
    assert kinds(world, 60) == ["arrived"]
    assert np.ptp(run(world, 5, until_idle=False).tracks, axis=0).max() == 0
