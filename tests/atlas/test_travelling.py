"""Agents that go from map to map, under every way of moving."""

import copy
import gc
import itertools
import math
import pickle
import weakref
from types import SimpleNamespace

import numpy as np
import pytest

import trinav

from .scenes import DT, at, bridge, level, play, reloaded, street


def least_gap(atlas):
    pairs = [pair for world in atlas.values() for pair in itertools.combinations(world.positions.tolist(), 2)]
    return min(itertools.starmap(math.dist, pairs), default=math.inf)


def test_a_villager_walks_from_its_bed_to_the_shop(way):
    atlas = street()
    villager = atlas["0"].add_agent(at(1, 1), **way)
    its_id = villager.id
    villager.go_to(("3", at(6, 6)))
    play(atlas, 0.5)
    assert (villager.goal, villager.state) == (("3", at(6, 6)), "moving")
    assert villager.remaining > 500
    assert play(atlas, 8) == ["entered"] * 3 + ["arrived"]
    assert (villager.place, villager.map, villager.order) == (("3", at(6, 6)), "3", None)
    assert (atlas.find(its_id), atlas["3"].agents, atlas["0"].agents) == (villager, (villager,), ())


@pytest.mark.parametrize("kind", ["shape", "obstacle"])
def test_a_shape_or_an_obstacle_in_another_map_is_a_goal(way, kind):
    atlas = street(2)
    crate, porter = atlas["1"].add_obstacle((96, 96, 16, 16)), atlas["0"].add_agent(at(1, 1), **way)
    porter.go_to(crate if kind == "obstacle" else ("1", (96, 96, 16, 16)))
    atlas = reloaded(atlas)
    assert play(atlas, 5) == ["entered", "arrived"]
    assert math.dist(atlas["1"].agents[0].position, at(6, 6)) < 24


def test_a_guard_follows_the_player_through_three_doors(way):
    atlas = street()
    player, guard = (
        atlas["0"].add_agent(at(6, 4), speed=150),
        atlas["0"].add_agent(at(1, 4), speed=110, **way),
    )
    player.go_to(("3", at(9, 1)))
    guard.follow(player)
    assert play(atlas, 9, guard) == ["entered"] * 3 + ["arrived"]
    assert (guard.map, math.dist(guard.position, player.position) < 25) == ("3", True)


def test_a_guard_follows_a_tracked_player_that_is_put_in_another_map(way):
    atlas, sprite = street(2), SimpleNamespace(position=at(3, 3))
    hero, guard = atlas["0"].track(sprite), atlas["0"].add_agent(at(8, 6), **way)
    guard.follow(sprite)
    assert play(atlas, 2) == ["arrived"]
    sprite.position = at(7, 2)
    hero.place = ("1", sprite.position)
    assert play(atlas, 4) == ["entered", "entered", "arrived"]
    assert (guard.map, 11 < math.dist(guard.position, sprite.position) < 25) == ("1", True)


def test_a_follower_gives_up_by_the_walk_across_maps(way):
    atlas = street()
    cat, dog = atlas["1"].add_agent(at(3, 4)), atlas["0"].add_agent(at(8, 4), speed=30, **way)
    dog.follow(cat, give_up=150, interrupt=True)
    assert (play(atlas, 0.5), dog.order.kind) == ([], "follow")
    cat.place = ("3", at(3, 4))
    assert (play(atlas, 1, dog), dog.order) == (["lost"], None)


def test_archers_and_those_that_flee_heed_only_what_is_in_their_map(way):
    atlas = street(2)
    wolf = atlas["1"].add_agent(at(9, 4))
    sheep, archer = atlas["0"].add_agent(at(8, 1), **way), atlas["0"].add_agent(at(6, 4), **way)
    sheep.flee(wolf, 80)
    archer.follow(wolf, 60, keep_away=30, in_sight=True)
    assert play(atlas, 4, archer) == ["entered", "arrived"]
    assert (sheep.position, 30 <= math.dist(archer.position, wolf.position) <= 60) == (at(8, 1), True)
    wolf.place = ("0", at(9, 1))
    play(atlas, 3)
    assert (sheep.map, math.dist(sheep.position, wolf.position) >= 80) == ("0", True)


def test_a_patrol_goes_up_and_down_stairs_and_a_wanderer_stays_in_its_map(way):
    atlas = street(2)
    guard, cat = atlas["0"].add_agent(at(8, 1), **way), atlas["0"].add_agent(at(10, 5), layer=1, **way)
    guard.patrol([("1", at(3, 1)), at(8, 1)])
    cat.wander(at(10, 4), 50, 0.1)
    assert play(atlas, 7)[:10] == ["entered", "arrived"] * 5
    cat.place = ("1", at(5, 5))
    assert (play(atlas, 4, cat), cat.map) == (["entered"] * 2, "0")


def test_a_wanderer_crosses_a_bridge_to_a_home_in_its_own_map(way):
    atlas = bridge()
    cat = atlas["ground"].add_agent(at(8, 15), speed=240, **way)
    cat.wander(at(34, 15), 40)
    assert play(atlas, 3) == ["entered"] * 2
    assert (cat.map, math.dist(cat.position, at(34, 15)) <= 40) == ("ground", True)


def test_a_group_goes_through_a_door_and_forms_again(way):
    atlas = street(2)
    squad = [atlas["0"].add_agent(at(x, y), **way) for x in (1, 3, 5) for y in (1, 3)]
    before = atlas["0"].positions
    kinds = play(atlas, 10, each_frame=lambda: atlas.move_group(squad, ("1", at(8, 2))))
    assert (kinds.count("entered"), kinds.count("arrived"), len(kinds)) == (6, 6, 12)
    assert np.array([each.position for each in squad]) == pytest.approx(before + np.array([80, 0]), abs=0.01)


@pytest.mark.heavy
@pytest.mark.parametrize("depth", [0, 3], ids=["open", "porch"])
def test_two_crowds_get_through_one_door_and_nobody_comes_out_on_another(way, depth):
    rows = ["." * 12 + ("." if y == 4 else "#") * depth for y in range(9)]
    atlas = trinav.Atlas({"a": level(*rows), "b": level(*rows)}, budget_steps=20_000)
    atlas.add_link(("a", at(11 + depth, 4)), ("b", at(11 + depth, 4)))
    for (here, there), x, y in itertools.product(["ab", "ba"], range(0, 8, 2), range(0, 9, 2)):
        atlas[here].add_agent(at(x, y), **way).go_to((there, at(x, y)))
    gaps = []
    kinds = play(atlas, 60, each_frame=lambda: gaps.append(least_gap(atlas)))
    assert (kinds.count("entered"), kinds.count("arrived")) == (40, 40)
    assert way.get("method") != "steps" or "stuck" not in kinds
    assert min(gaps) > 9.5


def test_steppers_file_into_a_dead_end_that_has_a_door_and_do_not_swap_at_its_mouth():
    rows = ["." * 12 + ("." if y == 4 else "#") * 3 for y in range(9)]
    atlas = trinav.Atlas({"a": level(*rows), "b": level(*["." * 12] * 9)}, budget_steps=20_000)
    atlas.add_link(("a", at(14, 4)), ("b", at(11, 4)))
    for x, y in itertools.product(range(0, 8, 2), range(0, 9, 2)):
        atlas["a"].add_agent(at(x, y), method="steps").go_to(("b", at(x, y)))
    # A step takes 0.13 s. Each has at most 26 to make, and may pass the door three steps after the last.
    assert sorted(play(atlas, (26 + 20 * 3) * 16 / 120)) == ["arrived"] * 20 + ["entered"] * 20


def test_a_route_heeds_edits_in_a_later_map_and_keys(way):
    atlas = street(3)
    atlas.add_link(("0", at(0, 0)), ("2", at(11, 0)), cost=2000)
    atlas["1"].add_obstacle((96, 16, 16, 112))
    gate = atlas["1"].add_door((96, 0, 16, 16), "gate")
    gate.open()
    plain, porter = (
        atlas["0"].add_agent(at(1, 4), speed=50, **way),
        atlas["0"].add_agent(at(1, 6), opens=["gate"], **way),
    )
    plain.go_to(("2", at(5, 5)))
    play(atlas, 0.3)
    gate.close()
    assert play(atlas, 9) == ["entered", "arrived"]
    porter.go_to(("2", at(5, 7)))
    assert play(atlas, 7) == ["entered", "door", "entered", "arrived"]


def test_with_no_route_it_says_so_once_and_goes_on_when_one_opens(way):
    atlas = street(3)
    atlas.links[1].enabled = False
    agent = atlas["0"].add_agent(at(5, 5), **way)
    agent.go_to(("2", at(5, 5)))
    assert (play(atlas, 3), agent.state, agent.place) == (["unreachable"], "idle", ("0", at(5, 5)))
    atlas.links[1].enabled = True
    assert play(atlas, 7) == ["entered", "entered", "arrived"]


def test_a_goal_behind_a_wall_of_its_own_map_is_reached_through_another(way):
    atlas = trinav.Atlas({"town": level(*["......#....."] * 8), "cellar": level()}, budget_steps=20_000)
    atlas.add_link(("town", at(1, 1)), ("cellar", at(1, 1)))
    atlas.add_link(("cellar", at(4, 1)), ("town", at(10, 1)))
    agent = atlas["town"].add_agent(at(5, 5), **way)
    assert play(atlas, 4, each_frame=lambda: agent.go_to(at(7, 5))) == ["entered", "entered", "arrived"]


def test_it_waits_at_a_link_for_the_game_even_across_a_save(way):
    atlas = street(2)
    atlas["0"].add_agent(at(8, 4), wait_at_links=True, **way).go_to(("1", at(3, 4)))
    assert play(atlas, 2) == ["link"]
    atlas = reloaded(atlas)
    assert (play(atlas, 1), atlas.agents[0].state) == ([], "crossing")
    atlas.agents[0].cross()
    assert play(atlas, 2) == ["entered", "arrived"]


def test_a_removed_map_takes_its_agents_and_ends_the_journeys_to_it(way):
    atlas = street(3)
    there, bound = atlas["2"].add_agent(at(5, 5), **way), atlas["0"].add_agent(at(1, 1), speed=30, **way)
    bound.go_to(("2", at(3, 3)))
    play(atlas, 0.3)
    atlas.remove("2")
    assert (play(atlas, 2), there.removed, atlas.agents) == (["unreachable"], True, (bound,))
    assert len(reloaded(atlas).agents) == 1


@pytest.mark.heavy
def test_a_crowd_crosses_a_bridge_without_stopping_while_another_passes_under_it(way):
    atlas = bridge()
    over = [atlas["ground"].add_agent(at(x, y), **way) for x in (2, 4) for y in range(11, 19, 2)]
    under = [atlas["ground"].add_agent(at(x, 1), **way) for x in range(17, 24, 2)]
    for agent in over:
        agent.go_to((agent.position[0] + 528, agent.position[1]))
    for agent in under:
        agent.go_to((agent.position[0], at(0, 28)[1]))
    trails = []
    kinds = play(atlas, 6, each_frame=lambda: trails.append([agent.position for agent in atlas.agents]))
    assert (kinds.count("entered"), kinds.count("arrived")) == (16, 12)
    trails = np.array(trails)
    strides = np.linalg.norm(np.diff(trails[5:120, :8], axis=0), axis=2)
    assert 0.7 * 120 * DT < strides.min() <= strides.max() < 1.001 * 120 * DT
    assert np.ptp(trails[:, :8, 1], axis=0).max() <= (16 if way else 1)  # a way over cells may shift by one
    assert np.ptp(trails[:, 8:, 0], axis=0).max() < 9


@pytest.mark.heavy
def test_those_who_meet_on_a_ramp_avoid_each_other(way):
    atlas, gaps = bridge(), []
    for y in range(12, 18):
        atlas["ground"].add_agent(at(4, y), **way).go_to(("deck", at(22, y)))
        atlas["deck"].add_agent(at(20, y), **way).go_to(("ground", at(2, y)))

    def measure():
        gaps.append(
            min(math.dist(a.position, b.position) for a, b in itertools.combinations(atlas.agents, 2))
        )

    assert play(atlas, 10, each_frame=measure).count("arrived") == 12
    assert min(gaps) > 9


def test_a_steered_agent_goes_over_a_bridge(way):
    atlas = bridge()
    player = atlas["ground"].add_agent(at(5, 14), **way)
    player.steer((120, 0))
    assert play(atlas, 4) == ["entered"] * 2
    assert (player.map, player.position[0] > 540) == ("ground", True)


@pytest.mark.parametrize("remake", [reloaded, copy.deepcopy, lambda atlas: pickle.loads(pickle.dumps(atlas))])
@pytest.mark.parametrize("seconds", [0, 0.8, 2.1])
def test_a_save_in_mid_journey_plays_on(way, remake, seconds):
    atlas = street(3)
    atlas["2"].add_terrain((0, 0, 32, 32), 5, "mud")
    atlas["1"].add_door((64, 0, 16, 16), "gate").open()
    atlas["2"].add_door((64, 0, 16, 16), "gate")
    leader, dog = (
        atlas["0"].add_agent(at(5, 4), terrain={"mud": 1}, **way),
        atlas["0"].add_agent(at(1, 4), **way),
    )
    leader.go_to(("2", at(8, 6)))
    dog.follow(leader)
    play(atlas, seconds)
    twin = remake(atlas)
    assert [(each.id, each.place) for each in twin.agents] == [(each.id, each.place) for each in atlas.agents]
    assert [twin[name].doors["gate"].is_open for name in "12"] == [True, False]
    play(twin, 8)
    assert (twin.find(leader.id).place, twin.find(dog.id).map) == (("2", at(8, 6)), "2")


def test_a_copied_game_leads_into_its_own_atlas():
    atlas = street(2)
    game = {"inn": atlas["1"], "cat": atlas["1"].add_agent(at(1, 1)), "door": atlas.links[0], "atlas": atlas}
    game["crate"] = atlas["0"].add_obstacle((0, 0, 9, 9))
    twin = copy.deepcopy(game)
    assert twin["inn"] is twin["atlas"]["1"] is not atlas["1"]
    assert (twin["inn"].agents, twin["atlas"].links) == ((twin["cat"],), (twin["door"],))
    assert twin["atlas"]["0"].obstacles == (twin["crate"],)
    twin["door"].remove()
    assert (len(twin["atlas"].links), len(atlas.links)) == (0, 1)


def test_a_dropped_atlas_is_freed_at_once(way):
    gc.collect()
    gc.disable()
    try:
        atlas = street(3, radii=[6])
        leader = atlas["0"].add_agent(at(9, 4), **way)
        leader.go_to(("2", at(5, 5)))
        atlas["0"].add_agent(at(1, 1), **way).follow(leader)
        play(atlas, 1)
        references = [weakref.ref(each) for each in (atlas, atlas["1"], atlas["1"].navmesh(6), *atlas.agents)]
        del atlas, leader
        assert [each() for each in references] == [None] * 5
    finally:
        gc.enable()


def test_spare_budget_prepares_the_meshes_of_maps_with_nobody_in_them():
    atlas = street(5, radii=[6])
    assert not any(zone.pathfinders.meshes() for zone in atlas._maps.zones.values())
    play(atlas, 1)
    assert all(zone.pathfinders.meshes() for zone in atlas._maps.zones.values())


@pytest.mark.parametrize("seconds", [0, 1.2])
def test_a_link_whose_far_end_a_new_level_leaves_far_from_the_floor_is_not_taken(way, seconds):
    atlas = trinav.Atlas({"a": level(), "b": level()}, budget_steps=20_000)
    atlas.add_link(("a", at(11, 4)), ("b", at(11, 7)))
    agent = atlas["a"].add_agent(at(0, 4), **way)
    agent.go_to(("b", at(0, 0)))
    play(atlas, seconds)
    atlas["b"].replace_level(level("...", "..."))
    assert (play(atlas, 4), agent.map) == (["unreachable"], "a")


def test_it_finds_the_ramp_from_a_corner_that_a_wall_cuts_off(way):
    ground = level(*["." * 13] * 5, "........#....", *["." * 13] * 3)
    deck = level(*["#" * 13] * 2, "######...####", "######....###", "######....###", *["#########.###"] * 4)
    atlas = trinav.Atlas({"ground": ground, "deck": deck}, budget_steps=20_000)
    atlas.add_ramp("ground", "deck", (96, 32, 48, 48))
    agent = atlas["ground"].add_agent(at(7, 6), **way)
    agent.go_to(("deck", at(9, 8)))
    assert play(atlas, 5) == ["entered", "arrived"]
