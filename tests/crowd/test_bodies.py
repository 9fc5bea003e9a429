"""Getting round those who stand, out of jams, and on with other teams, masses and layers."""

import math

import numpy as np
import pytest

from .scenes import Stage, block, kinds, maze, play, room, run
from .test_walking import sent, walked

TWO_DOORS = [(295, 0, 10, 80), (295, 120, 10, 380), (295, 540, 10, 60)]


def arc(first, last):
    return [
        (300 + 70 * math.cos(n * math.pi / 12), 200 + 70 * math.sin(n * math.pi / 12))
        for n in range(first, last)
    ]


WALLS_OF_BODIES = {
    "pair": [(300, 190), (300, 210)],
    "row": [(300, 100 + 20 * n) for n in range(11)],
    "cup": arc(-6, 7),
    "ring": arc(0, 24),
}


@pytest.mark.parametrize("options", [{"pinned": True}, {"team": "other"}])
@pytest.mark.parametrize("name", WALLS_OF_BODIES)
def test_a_walker_goes_round_those_who_will_not_move(name, options):
    world = room(600, 400)
    for place in WALLS_OF_BODIES[name]:
        world.add_agent(place, 9, **options)
    before, walker = world.positions, sent(world, (100, 203), (550, 203))
    seen = run(world, 6)
    assert seen.events == {"arrived": {walker: 1}}
    assert np.array_equal(world.positions[:-1], before)
    assert seen.closest > 0.9


def test_it_goes_round_an_idle_friend_where_there_is_room():
    world = room()
    friend = world.add_agent((200, 151))
    sent(world, (50, 150), (350, 150))
    assert kinds(world, 3) == ["arrived"]
    assert friend.position == (200, 151)


@pytest.mark.heavy
def test_where_bodies_fill_a_doorway_a_squad_takes_another():
    world = room(600, 600, TWO_DOORS)
    for y in 90, 110:
        world.add_agent((300, y), 9, team="guards")
    for unit in block(world, 100, 100, 3):
        unit.go_to((unit.position[0] + 400, unit.position[1]))
    seen = run(world, 15)
    assert seen.count("arrived") == 9
    assert (walked(seen)[:2] == 0).all()


def test_with_every_doorway_filled_it_rests_and_goes_on_when_one_is_freed():
    world = room(600, 600, TWO_DOORS)
    guards = [world.add_agent((300, y), 18, pinned=True) for y in (100, 520)]
    walker = sent(world, (100, 100), (500, 100))
    assert kinds(world, 6) == ["stuck"]
    assert (walker.state, walker.velocity, walker.order.goal) == ("waiting", (0, 0), (500, 100))
    guards[1].remove()
    assert kinds(world, 12) == ["arrived"]


@pytest.mark.parametrize(("team", "is_moved"), [("red", True), ("blue", False)])
def test_only_its_own_team_makes_way_for_a_steered_agent(team, is_moved):
    world = room()
    other = world.add_agent((100, 150), team=team)
    world.add_agent((50, 150), team="red").steer((100, 0))
    play(world, 2)
    assert (other.position != (100, 150)) == is_moved


def test_the_lighter_of_two_yields_more():
    world = room()
    sent(world, (50, 150), (350, 150), mass=10)
    sent(world, (350, 150), (50, 150))
    seen = run(world, 4)
    heavy, light = np.abs(np.array(seen.tracks)[:, :, 1] - 150).max(axis=0)
    assert seen.count("arrived") == 2
    assert light > 3 * heavy


def test_layers_ignore_each_other():
    world = room()
    sent(world, (50, 150), (350, 150), layer="air")
    sent(world, (350, 150), (50, 150))
    world.add_agent((200, 150), layer=2, pinned=True)
    seen = run(world, 3)
    assert seen.count("arrived") == 2
    assert (np.array(seen.tracks)[:, :, 1] == 150).all()


def test_agents_near_can_keep_to_a_team():
    world = room()
    red, nobody, blue = (
        world.add_agent((50 + 20 * n, 50), team=team) for n, team in enumerate(["red", None, 2])
    )
    assert world.agents_near((0, 50), 200) == [red, nobody, blue]
    assert [world.agents_near((0, 50), 200, team=team) for team in ("red", None, "x")] == [
        [red],
        [nobody],
        [],
    ]


@pytest.mark.parametrize(
    ("name", "value"), [("mass", 0), ("mass", "a"), ("team", []), ("layer", {}), ("opens", 3)]
)
def test_a_bad_option_is_refused(name, value):
    agent = room().add_agent((20, 20))
    before = getattr(agent, name)
    with pytest.raises((TypeError, ValueError), match=name):
        setattr(agent, name, value)
    assert getattr(agent, name) == before


def test_one_squeezes_between_two_of_another_team_where_it_only_just_fits():
    world = room(obstacles=[(195, 0, 10, 130), (195, 170, 10, 130)])
    for y in 138.3, 161.7:
        world.add_agent((200, y), team="other")
    sent(world, (100, 150), (300, 150), acceleration=400)
    assert kinds(world, 5) == ["arrived"]


@pytest.mark.heavy
def test_two_crowds_get_through_a_passage_that_is_just_too_narrow_to_pass_in():
    assert run(Stage(seed=1, angle=1).passage(12, 1.75, 20), 60).count("arrived") == 24


def test_two_swap_places_in_a_dead_end():
    world = room(obstacles=[(200, 0, 200, 143), (200, 157, 200, 143)])
    outer = sent(world, (330, 150), (330, 150))
    inner = sent(world, (100, 150), (390, 150))
    assert kinds(world, 10).count("arrived") == 2
    assert (outer.position, inner.position) == ((330, 150), (390, 150))


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(20))
def test_ten_agents_get_through_a_one_lane_maze_and_come_to_rest_on_their_goals(seed):
    world, places = maze(10, seed)
    for start, goal in zip(places[:10], places[10:20], strict=True):
        sent(world, start, goal)
    seen = run(world, 180)
    assert seen.events["arrived"] == dict.fromkeys(world.agents, 1)
    assert seen.closest > 0.79
    assert seen.clearance > 0.998
    play(world, 90)
    assert [agent.position for agent in world.agents] == places[10:20]


@pytest.mark.heavy
@pytest.mark.parametrize("ways", [2, 4, 8])
def test_in_a_crush_a_facing_seldom_flips_and_flips_back(ways):
    world = Stage(seed=1, angle=0.7).door(60, 1.5)
    faced, flips, frames = {agent: [] for agent in world.agents}, 0, 0
    for frame in range(900):
        world.update(1 / 60)
        for agent, names in faced.items():
            frames += agent.state == "moving"
            if not names or names[-1][0] != agent.facing(ways):
                names.append((agent.facing(ways), frame))
                flips += len(names) > 2 and names[-3][0] == names[-1][0] and frame - names[-2][1] < 60
    assert flips / (frames / 60) < 0.1


def test_facing_and_headings_follow_a_walk_and_a_set_heading():
    world = room()
    agent = sent(world, (200, 150), (100, 40))
    world.update(0.1)
    assert [agent.facing(ways) for ways in (2, 4, 8)] == ["left", "up", "up_left"]
    assert world.headings == pytest.approx([math.degrees(math.atan2(-110, -100))])
    agent.steer((0, 50))
    world.update(0.1)
    assert [agent.facing(ways) for ways in (2, 4, 8)] == ["left", "down", "down"]
    agent.heading = 40
    assert [agent.facing(ways) for ways in (2, 4, 8)] == ["right", "right", "down_right"]
    with pytest.raises(ValueError, match="2, 4 or 8"):
        agent.facing(3)


def test_a_pile_with_no_room_rests_and_spreads_when_it_gets_some():
    world = room(100, 16)
    wall = world.add_obstacle((18, 0, 10, 16))
    for _ in range(3):
        world.add_agent((9, 8))
    run(world, 20, until_idle=False)
    assert np.ptp(run(world, 2, until_idle=False).tracks, axis=0).max() == 0
    wall.remove()
    run(world, 5, until_idle=False)
    assert run(world, 0.1, until_idle=False).closest > 0.7
