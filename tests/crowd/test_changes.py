"""Agents in worlds that change, and on terrain and links."""

import math

import numpy as np
import pytest
import shapely

import trinav

from .scenes import kinds, play, room, run
from .test_walking import METHODS, sent, walked

#: A wall with a near gap at y = 150 and a far one at y = 280.
WALL = [(195, 0, 10, 130), (195, 170, 10, 90)]
NEAR_GAP, FAR_GAP = (195, 130, 10, 40), (195, 260, 10, 40)
SWAMP = (150, 80, 100, 140)


def points_in(seen, rect):
    x, y, width, height = rect
    tracks = np.array(seen.tracks)
    inner = shapely.box(x, y, x + width, y + height).buffer(-1)
    return shapely.contains_xy(inner, tracks[..., 0], tracks[..., 1]).mean()


@pytest.mark.parametrize("budget", [1, 20_000])
@pytest.mark.parametrize("method", METHODS)
def test_a_door_that_closes_across_a_walk_is_never_entered(method, budget):
    world = room(obstacles=WALL)
    agent = sent(world, (20, 150), (380, 150), method=method, speed=600)
    world.update(0.25)
    world.scheduler.budget_steps = budget
    world.add_obstacle(NEAR_GAP)
    seen = run(world, 120)
    assert (agent.position, seen.events) == ((380, 150), {"arrived": {agent: 1}})
    assert seen.clearance > 0.998


@pytest.mark.parametrize("method", METHODS)
def test_a_door_that_reopens_is_used_again(method):
    world = room(obstacles=WALL)
    door = world.add_obstacle(NEAR_GAP)
    sent(world, (20, 150), (380, 150), method=method)
    world.update(0.3)
    door.remove()
    assert points_in(run(world, 9), NEAR_GAP) > 0


@pytest.mark.parametrize("opening", ["remove", "move_to", "add_floor"])
@pytest.mark.parametrize("wait", [0.5, 5])
def test_one_with_no_way_through_tries_again_when_one_opens(opening, wait):
    world = room(obstacles=[*WALL, FAR_GAP])
    crate = world.add_obstacle(NEAR_GAP)
    agent = sent(world, (20, 150), (380, 150))
    assert run(world, wait, until_idle=False).count("unreachable") == (wait == 5)
    world.add_obstacle((20, 20, 5, 5)).remove()
    assert not run(world, 0.2, until_idle=False).events
    if opening == "remove":
        crate.remove()
    elif opening == "move_to":
        crate.move_to((20, 20, 10, 10))
    else:
        world.add_floor((190, 20, 20, 40))
    assert run(world, 6, until_idle=False).events == {"arrived": {agent: 1}}


def test_edits_far_from_a_route_cause_no_search():
    world = room(obstacles=WALL)
    sent(world, (20, 100), (380, 100))
    world.update(0.1)
    crate = world.add_obstacle((20, 280, 10, 10))
    run(world, 9, each_frame=lambda now: crate.move_to((20 + now, 280, 10, 10)))
    assert world.scheduler.searches == 1


def test_a_search_ends_even_if_the_world_is_edited_in_every_frame():
    world = room(obstacles=WALL)
    world.scheduler.budget_steps = 1
    agent = sent(world, (20, 100), (380, 100), method="grid")
    crate = world.add_obstacle((20, 280, 10, 10))
    seen = run(world, 5, each_frame=lambda now: crate.move_to((20 + now, 280, 10, 10)))
    assert seen.events == {"arrived": {agent: 1}}


@pytest.mark.parametrize(("radius", "passes"), [(8, True), (12, False)])
def test_between_two_obstacles_twenty_apart(radius, passes):
    world = room()
    world.add_obstacle((190, 100, 20, 40))
    world.add_obstacle((190, 160, 20, 40))
    sent(world, (20, 150), (380, 150), radius=radius)
    seen = run(world, 9)
    assert (seen.count("arrived"), points_in(seen, (190, 140, 20, 20)) > 0) == (1, passes)
    assert seen.clearance > 0.998


@pytest.mark.parametrize(
    ("start", "end"), [((105, 150), (94, 150)), ((150, 190), (150, 206)), ((98, 150), (94, 150))]
)
def test_one_caught_under_an_obstacle_steps_out_by_the_nearest_side(start, end):
    world = room()
    agent = world.add_agent(start)
    world.add_obstacle((100, 100, 100, 100))
    assert world.update(1 / 60) == []
    assert agent.position == pytest.approx(end, abs=0.02)


def test_it_does_not_step_out_through_a_wall():
    world = room(obstacles=[(200, 0, 1, 300)])
    agent = world.add_agent((190, 150))
    world.add_obstacle((100, 50, 100, 200))
    world.update(1 / 60)
    assert agent.position == pytest.approx((94, 150), abs=0.1)


def test_with_the_whole_floor_covered_it_waits_for_room():
    world = room()
    agent = sent(world, (20, 150), (380, 150))
    flood = world.add_obstacle((-10, -10, 500, 500))
    assert run(world, 1, until_idle=False).events == {"unreachable": {agent: 1}}
    flood.move_to((-10, -10, 100, 500))
    assert run(world, 5, until_idle=False).events == {"arrived": {agent: 1}}


@pytest.mark.parametrize("method", ["exact", "grid"])
def test_a_walk_avoids_costly_ground_as_its_path_does(method):
    world = room(terrain=[trinav.Terrain(SWAMP, 10, "swamp")])
    agent = sent(world, (20, 150), (380, 150), method=method)
    assert points_in(run(world, 9), SWAMP) == 0
    agent.terrain = {"swamp": 1}
    agent.go_to((20, 150))
    assert walked(run(world, 9))[0] < 365


def test_a_crowd_keeps_off_costly_ground_too():
    world = room(terrain=[trinav.Terrain(SWAMP, 10, "swamp")])
    for n in range(16):
        sent(world, (20 + 20 * (n % 4), 90 + 20 * (n // 4)), (320 + 20 * (n % 4), 90 + 20 * (n // 4)))
    seen = run(world, 12)
    assert seen.count("arrived") == 16
    assert points_in(seen, SWAMP) < 0.005  # one who is quite hemmed in may brush its edge


def test_only_boats_cross_water():
    world = room(terrain=[trinav.Terrain((180, 0, 40, 300), None, "water")])
    walker = sent(world, (20, 100), (380, 100))
    boat = sent(world, (20, 200), (380, 200), terrain={"water": 1})
    assert run(world, 9).events == {"arrived": {boat: 1}, "unreachable": {walker: 1}}
    walker.push((30, 0))
    assert walker.position[0] <= 180
    assert world.line_of_sight((20, 100), (380, 100))


@pytest.mark.parametrize("method", METHODS)
def test_a_free_teleport_is_taken_even_in_plain_sight(method):
    link = trinav.Link((30, 170), (370, 170))
    world = room(links=[link])
    agent = sent(world, (20, 150), (380, 150), method=method)
    sent(world, (20, 130), (380, 130), method=method, links=False)
    events = [event for _ in range(40) for event in world.update(1 / 60)]
    assert events == [trinav.Event("link", agent, link), trinav.Event("arrived", agent)]


def test_it_can_wait_at_a_link_for_the_game():
    world = room(obstacles=[(195, 0, 10, 300)], links=[trinav.Link((180, 150), (220, 150))])
    agent = sent(world, (20, 150), (380, 150), wait_at_links=True)
    seen = run(world, 5, each_frame=lambda now: agent.go_to((380, 150 + now)))
    assert (seen.events, agent.state, agent.position) == ({"link": {agent: 1}}, "crossing", (180, 150))
    agent.position = (200, 140)
    assert (world.update(1), agent.position) == ([], (200, 140))
    agent.cross()
    assert agent.position == (220, 150)
    assert run(world, 5).events == {"arrived": {agent: 1}}


def test_links_can_be_switched_off_and_on_during_a_walk():
    link = trinav.Link((180, 150), (220, 150))
    world = room(obstacles=[(195, 0, 10, 300)], links=[link])
    agent = sent(world, (20, 150), (380, 150))
    world.update(0.5)
    link.enabled = False
    assert run(world, 5).events == {"unreachable": {agent: 1}}
    link.enabled = True
    assert run(world, 5).events == {"link": {agent: 1}, "arrived": {agent: 1}}


def test_a_crowd_gets_through_one_link_both_ways():
    world = room(obstacles=[(195, 0, 10, 300)], links=[trinav.Link((150, 150), (250, 150))])
    for n in range(16):
        ends = [(20, 20 + 16 * n), (380, 20 + 16 * n)]
        sent(world, ends[n % 2], ends[1 - n % 2])
    seen = run(world, 15)
    assert seen.events["link"] == seen.events["arrived"] == dict.fromkeys(world.agents, 1)


def test_growing_too_large_for_a_gap_changes_the_route():
    world = room(obstacles=[(195, 0, 10, 140), (195, 160, 10, 90)])
    agent = sent(world, (20, 150), (380, 150))
    world.update(0.5)
    agent.radius = 12
    assert walked(run(world, 9))[0] > math.dist((80, 150), (380, 150)) + 50
    assert agent.position == (380, 150)


@pytest.mark.parametrize("edit", ["obstacle", "floor", "link", "road", "mud"])
def test_on_a_map_with_links_a_far_edit_makes_nobody_search_again(edit):
    links = [trinav.Link((10, 890), (30, 890), 500), trinav.Link((500, 890), (700, 890), 10)]
    world = room(900, 900, [(0, 60, 200, 10), (800, 800, 20, 20)], links=links)
    crate = world.add_obstacle((850, 850, 10, 10))
    for n in range(5):
        sent(world, (20 + 15 * n, 20), (20 + 15 * n, 100), speed=1)
    play(world, 0.1)
    searches = world.scheduler.searches
    {
        "obstacle": crate.remove,
        "floor": lambda: world.add_floor((800, 800, 20, 20)),
        "link": lambda: world.add_link((800, 700), (880, 700)),
        "road": lambda: world.add_terrain((800, 700, 50, 50), 0.8),
        "mud": lambda: world.add_terrain((300, 20, 50, 50), 3),
    }[edit]()
    play(world, 1)
    assert world.scheduler.searches == searches


def test_an_opening_that_two_links_bring_near_is_noticed():
    links = [trinav.Link((20, 40), (800, 850)), trinav.Link((880, 850), (20, 80))]
    world = room(900, 900, [(0, 60, 400, 10), (780, 800, 120, 10), (780, 800, 10, 100)], links=links)
    gate = world.add_obstacle((835, 810, 10, 90))
    sent(world, (20, 20), (20, 100), speed=60)
    play(world, 0.1)
    gate.remove()
    assert kinds(world, 4) == ["link", "link", "arrived"]


def test_a_link_that_is_added_is_taken_and_one_that_is_removed_is_not():
    world = room(900, 300)
    sent(world, (20, 150), (880, 150))
    play(world, 0.1)
    link = world.add_link((100, 200), (850, 200))
    play(world, 0.2)
    link.remove()
    assert not play(world, 1)
    world.add_link((200, 200), (850, 200))
    assert kinds(world, 2) == ["link", "arrived"]


def test_a_moving_obstacle_beside_the_way_causes_few_searches():
    world = room(obstacles=WALL)
    sent(world, (20, 20), (380, 20))
    cart = world.add_obstacle((150, 20, 10, 10))
    seen = run(world, 9, each_frame=lambda now: cart.move_to((150, 20 + now, 10, 10)))
    assert world.scheduler.searches <= 2 + 2 * seen.seconds


def test_many_edits_in_one_frame_are_all_heeded():
    world = room()
    agent = sent(world, (20, 20), (380, 20))
    world.update(0.1)
    for n in range(130):
        world.add_obstacle((200, 2 * n, 4, 2))
    seen = run(world, 9)
    assert (seen.events, seen.clearance > 0.998) == ({"arrived": {agent: 1}}, True)


@pytest.mark.parametrize("cost", [20, None])
@pytest.mark.parametrize("method", ["exact", "grid"])
def test_terrain_that_is_laid_across_a_walk_is_avoided_until_it_is_removed(method, cost):
    world = room()
    agent = sent(world, (20, 150), (380, 150), method=method)
    world.update(0.1)
    fire = world.add_terrain(SWAMP, cost)
    assert points_in(run(world, 9), SWAMP) == 0
    agent.go_to((20, 150))
    world.update(0.1)
    fire.remove()
    assert points_in(run(world, 9), SWAMP) > 0


@pytest.mark.parametrize("dt", [1 / 60, 2])
@pytest.mark.parametrize("method", ["exact", "grid"])
def test_a_key_holder_opens_a_door_as_it_comes_to_it_and_leaves_it_open(method, dt):
    world = room(obstacles=[*WALL, FAR_GAP])
    gate, other = world.add_door(NEAR_GAP, "gate"), world.add_door((100, 170, 40, 10), "other")
    warden = sent(world, (20, 150), (380, 150), opens=True, method=method, cell_size=10)
    thief = sent(world, (20, 50), (380, 50))
    assert not play(world, 1)
    events = play(world, 8, dt)
    assert [(event.kind, event.door) for event in events if event.agent is warden] == [
        ("door", gate),
        ("arrived", None),
    ]
    assert (gate.is_open, other.is_open, thief.position) == (True, False, (380, 50))


def test_a_key_opens_only_its_own_door_and_one_that_is_closed_behind_stays_closed():
    world = room(obstacles=WALL)
    near, far = world.add_door(NEAR_GAP, "near"), world.add_door(FAR_GAP, "far")
    agent = sent(world, (20, 150), (380, 150), opens={"far"})
    for _ in range(300):
        if agent.position[0] < 215:
            world.update(1 / 60)
    far.close()
    assert (kinds(world, 3), near.is_open, far.is_open) == (["arrived"], False, False)
    agent.opens = "near"
    agent.steer((-120, 0))
    assert (kinds(world, 2), near.is_open) == (["door"], True)
    with pytest.raises(ValueError, match="no door 'cellar'"):
        agent.opens = {"cellar"}


def test_a_goal_that_was_covered_while_its_path_was_found_is_still_reached_exactly():
    world = room()
    crate, agent = world.add_obstacle((130, 152, 16, 30)), world.add_agent((296, 72))
    agent.go_to((136, 152))
    run(world, 0.3)
    crate.remove()
    assert run(world, 5).events == {"arrived": {agent: 1}}
    assert agent.position == (136, 152)


@pytest.mark.parametrize("start", [(200, 0), (0, 150), (200, 300), (400, 150), (0, 0), (400, 300)])
def test_one_that_lies_against_a_wall_walks_out_of_fire(start):
    world = room()
    agent = world.add_agent(start)
    x, y = agent.position
    world.add_terrain((x - 30, y - 30, 60, 60), None, "fire")
    steps = np.diff(run(world, 1, until_idle=False).tracks, axis=0)
    assert np.linalg.norm(steps, axis=2).max() == pytest.approx(2)
    assert math.dist(agent.position, (x, y)) > 35
