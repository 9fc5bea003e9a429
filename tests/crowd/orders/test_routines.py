"""Patrols, wanderers, those that flee, archers and groups."""

import math

import numpy as np
import pytest
import shapely

import trinav

from .games import DT, at


@pytest.mark.parametrize("pause", [0, 1])
def test_a_patrol_goes_round_and_round_and_reports_each_point(way, pause):
    game, posts, seen = way(), [at(9, 1), at(9, 9), at(1, 9), at(1, 1)], []
    guard = game.add(1, 1, speed=128)
    guard.patrol(posts, pause)
    for _ in range(round((8.6 + 7 * pause) / DT)):
        seen += [event.agent.position for event in game.world.update(DT)]
    assert np.array(seen) == pytest.approx(np.array(posts * 2), abs=4.3)


@pytest.mark.heavy
def test_wanderers_stay_near_home_report_nothing_and_repeat_in_a_replay(way):
    def stroll():
        game = way(*["." * 20] * 6, *["..........#........."] * 4, *["." * 20] * 8)
        for n in range(6):
            game.add(7 + n % 2, 7 + n // 2).wander(at(9, 8), 80, 0.3)
        assert game.play(30) == []
        return np.array(list(game.trails.values()))

    trails = stroll()
    assert np.linalg.norm(trails - at(9, 8), axis=2).max() <= 80 + 1e-9
    assert np.ptp(trails, axis=1).min() > 50
    assert np.array_equal(trails, stroll())


def test_a_wanderer_that_is_away_goes_home_first(way):
    game = way(*["..........#........."] * 10, "." * 20)
    cat = game.add(1, 1)
    cat.wander(at(16, 2), 40)
    game.play(8)
    assert math.dist(cat.position, at(16, 2)) <= 40


@pytest.mark.parametrize("start", [19, 22], ids=["beside", "inside"])
def test_a_wanderer_keeps_out_of_dear_ground(way, start):
    lava = shapely.box(336, 160, 480, 320)
    game = way(terrain=[trinav.Terrain(lava, 1000, "lava")])
    animal = game.add(start, 15)
    animal.wander(at(19, 15), 120, 0.2)
    game.play(2)
    game.play(20)
    assert not shapely.contains_xy(lava.buffer(-2), game.trails[animal]).any()
    assert game.walked(animal) > 500


def test_a_wanderer_strolls_in_a_swamp_that_it_lives_in(way):
    game = way(terrain=[trinav.Terrain((0, 0, 800, 480), 4)])
    frog = game.add(20, 15)
    frog.wander(frog.position, 80, 0.2)
    game.play(5)
    assert game.walked(frog) > 200


@pytest.mark.parametrize("order", ["flee", "wander", "archer"])
def test_the_largest_distances_work(way, order):
    game = way()
    agent, other = game.add(5, 5), game.add(4, 4)
    if order == "archer":
        agent.follow(other, 1e12, keep_away=1e11)
    else:
        getattr(agent, order)(at(4, 4), 1e12)
    game.play(1)
    assert game.walked(agent) > 10


@pytest.mark.parametrize("cost", [1, 4])
def test_fleeing_from_a_point_ends_at_that_distance(way, cost):
    game = way(terrain=[trinav.Terrain((100, 100, 300, 300), cost)])
    hare = game.add(15, 15)
    hare.flee(at(14, 15), 150)
    assert (game.play(4), hare.order) == (["arrived"], None)
    assert 150 <= math.dist(hare.position, at(14, 15)) < 175


def test_one_that_flees_takes_a_link(way):
    game = way(*["....#" + "." * 30] * 2, links=[trinav.Link(at(3, 1), at(5, 1))])
    game.add(2, 1).flee(at(0, 1), 200)
    assert game.play(5) == ["link", "arrived"]


def test_one_that_flees_follows_a_winding_corridor(way):
    game = way(*["............", "###########.", "............", ".###########"] * 4, "." * 12)
    game.add(2, 0).flee(at(0, 0), 220)
    assert game.play(20) == ["arrived"]


def test_fleeing_avoids_a_dead_end_and_ends_when_the_threat_is_gone(way):
    pocket = ["." * 25 + "#" * 12, *["." * 37] * 5, "." * 25 + "#" * 12]
    game = way(*["." * 37] * 24, *pocket, *["." * 37] * 24)
    fox, hare = game.add(18, 27, speed=80, team="foxes"), game.add(23, 27)
    hare.flee(fox, 150)
    fox.follow(hare)
    game.play(3)
    assert not any(x > 400 and abs(y - 440) < 40 for x, y in game.trails[hare])
    assert game.closest(fox, hare) > 50
    fox.remove()
    game.play(0.4)
    assert (hare.order, hare.state) == (None, "idle")


@pytest.mark.heavy
@pytest.mark.parametrize("size", [(30, 20), (16, 16), (40, 12)])
def test_prey_is_not_caught_by_a_slower_hunter_in_an_empty_room(way, size):
    game = way(*["." * size[0]] * size[1])
    hunter, prey = game.add(2, 5, speed=60, team="wolves", method="exact"), game.add(12, 7)
    hunter.follow(prey)
    prey.flee(hunter, 100)
    game.play(30)
    assert game.closest(hunter, prey) > 16


def test_one_that_is_cornered_says_so_once_and_rests(way):
    game = way(*["......"] * 6)
    mouse = game.add(3, 3)
    mouse.flee(at(2, 2), 300)
    assert game.play(3) == ["unreachable"]
    assert (game.play(3), game.walked(mouse)) == ([], 0)


def test_one_that_has_fled_runs_again_as_soon_as_the_threat_jumps_near(way):
    game = way()
    wolf, sheep = game.add(1, 15), game.add(25, 15)
    sheep.flee(wolf, 100)
    game.play(1)
    wolf.position = at(22, 15)
    game.play(0.2)
    assert sheep.state == "moving"


def test_an_archer_stands_where_it_sees_its_target_and_backs_off(way):
    game = way(*["." * 50] * 9, *["." * 24 + "#" + "." * 25] * 7, *["." * 50] * 9)
    knight, archer = game.add(26, 12, speed=50, team="knights"), game.add(6, 12)
    archer.follow(knight, 150, keep_away=50, in_sight=True)
    assert game.play(5) == ["arrived"]
    assert 50 <= math.dist(knight.position, archer.position) <= 150
    assert game.world.line_of_sight(knight.position, archer.position)
    assert (game.play(1), game.walked(archer)) == ([], 0)
    knight.follow(archer)
    game.play(4)
    assert game.closest(knight, archer) > 36


@pytest.mark.parametrize("length", [432, 480], ids=["a way round", "no way"])
def test_an_archer_shoots_across_a_river(way, length):
    game = way(terrain=[trinav.Terrain((320, 0, 32, length), None, "river")])
    target, archer = game.add(25, 5), game.add(2, 5)
    archer.follow(target, 150, keep_away=60, in_sight=True)
    assert game.play(6) == ["arrived"]
    assert game.walked(archer) < 260


def test_an_agent_of_another_world_is_refused_as_a_target(way):
    here, there = way(), way()
    agent, stranger = here.add(1, 1), there.add(9, 9)
    for order in agent.follow, lambda other: agent.flee(other, 50):
        with pytest.raises(ValueError, match="another world"):
            order(stranger)
    assert agent.order is None


def test_a_group_keeps_the_pace_of_its_slowest(way):
    game = way()
    squad = [game.add(3, 3 + 2 * n, speed=speed) for n, speed in enumerate((40, 120, 200))]
    game.world.move_group(squad, at(45, 5))
    game.play(4)
    assert np.ptp(game.world.positions[:, 0]) < 32
    squad[2].go_to(at(45, 7))
    game.play(1)
    assert game.walked(squad[2]) > 180


def test_a_group_forms_up_on_the_goals_side_of_a_wall(way):
    game = way(*["." * 20 + "#" + "." * 9] * 28, "." * 30)
    squad = [game.add(3 + n % 4 * 2, 5 + n // 4 * 2) for n in range(16)]
    game.world.move_group(squad, at(19, 8))
    assert game.play(10) == ["arrived"] * 16
    assert game.world.positions[:, 0].max() < 320


def test_a_line_at_the_edge_of_the_map_stays_a_line(way):
    game = way()
    squad = [game.add(30 + n % 4, 2 + n // 4) for n in range(16)]
    game.world.move_group(squad, at(10, 3), "line")
    game.play(12)
    width, length = np.ptp(game.world.positions, axis=0)
    assert width < 20
    assert length >= 15 * 16


def test_a_covered_agent_says_so_and_goes_on_with_its_patrol(way):
    game = way("......")
    guard = game.add(0, 0)
    guard.patrol([at(5, 0), at(0, 0)], 5)
    cover = game.world.add_obstacle((0, 0, 96, 16))
    assert (game.play(1), guard.state, guard.position) == (["unreachable"], "waiting", at(0, 0))
    cover.remove()
    assert (game.play(2), guard.position) == (["arrived"], at(5, 0))


def test_fire_that_is_laid_on_an_agent_is_walked_out_of_across_a_save(way):
    game = way()
    agent = game.add(14, 12)
    agent.go_to(at(30, 12))
    game.world.add_terrain((96, 64, 256, 256), None, "fire")
    game.play(0.3)
    assert 20 < game.walked(agent) <= 36.01
    (agent,) = game.reload(agent)
    assert (game.play(6), agent.position) == (["arrived"], at(30, 12))
    trail = game.trails[agent]
    assert max(map(math.dist, trail, trail[1:])) < 4.01


@pytest.mark.parametrize(("kind", "turns"), [("Polygon", (0, 1, 2)), ("LineString", (0, 1, 2, 1))])
def test_a_patrol_goes_round_a_polygon_and_to_and_fro_on_a_line(way, kind, turns):
    corners = [at(2, 2), at(9, 2), at(9, 6)]
    game = way()
    guard, shape = game.add(0, 0), getattr(shapely, kind)(corners)
    for given in shape, trinav.MapObject("round", "", corners[0], shape=shape):
        guard.stop()
        guard.patrol(given)
        assert guard.order.points == tuple(corners[n] for n in turns)
