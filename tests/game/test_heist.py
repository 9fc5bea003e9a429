import math

import pygame
import pytest

from ..small_maps import thing, write_map
from .burglar import burgle
from .hands import click, hold, press, see_whole_map, wait

HALL = "################ " + "#..............# " * 3 + "################"
#: The short way between the rooms is at the top, and one cell wide.
LOOP = """
###############
#......#......#
#.............#
#......#......#
#......#......#
#......#......#
#......#......#
#.............#
#.............#
###############
"""


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("level", "after"), [("gallery", "garden"), ("garden", "vault"), ("vault", "towers")]
)
def test_a_scripted_player_wins_each_level(start, level, after):
    app = start(level)
    for attempt in range(8):
        if burgle(app, attempt) == "won":
            break
        press(app, "r")
    wait(app, 1)
    app.draw()
    assert (app.screen.menu.heading, app.screen.play.gems) == ("Got away!", [])
    press(app, "return")
    assert app.stage.file.stem == after


def test_a_player_who_stands_on_the_carpet_is_caught_and_may_try_again(start):
    app = start("gallery")
    see_whole_map(app)
    click(app, (330, 208))
    wait(app, 20)
    app.draw()
    assert app.screen.menu.heading == "Caught!"
    press(app, "return")
    assert (app.screen.menu, app.screen.play.outcome) == (None, None)


@pytest.mark.parametrize("level", ["gallery", "garden", "vault"])
def test_a_newcomer_is_safe_at_the_start_while_guards_keep_their_rounds(start, level):
    app = start(level)
    heist = app.screen.play
    trails = []
    for _ in range(40):
        wait(app, 1)
        trails.append([guard.agent.position for guard in heist.guards])
    assert heist.alarms == 0
    for trail in zip(*trails[20:], strict=True):
        assert max(math.dist(trail[0], place) for place in trail) > 60


def test_the_exit_opens_only_with_every_gem(start, tmp_path):
    app = start(
        write_map(
            tmp_path / "m.tmx", HALL, thing("player", 120, 40), thing("gem", 40, 40), thing("exit", 200, 40)
        )
    )
    for goal, outcome in [((200, 40), None), ((40, 40), None), ((200, 40), "won")]:
        click(app, goal)
        wait(app, 2.5)
        assert app.screen.play.outcome == outcome


def test_a_guard_spots_chases_searches_and_gives_up(start, tmp_path):
    rows = "############ " + "#.......#..# " * 3 + "############"
    heist = (
        app := start(write_map(tmp_path / "m.tmx", rows, thing("player", 90, 40), thing("guard", 24, 40)))
    ).screen.play
    (guard,), moods = heist.guards, ["patrol"]
    for _ in range(150):
        wait(app, 0.1)
        if guard.mood != moods[-1]:
            moods.append(guard.mood)
        if guard.mood == "chase":
            heist.thief.agent.position = (160, 40)
    assert moods == ["patrol", "startled", "chase", "search", "patrol"]


def test_a_crate_hides_the_thief_and_comes_back_to_the_stock(start, tmp_path):
    app = start(write_map(tmp_path / "m.tmx", HALL, thing("player", 190, 40), thing("exit", 24, 40)))
    heist = app.screen.play
    for side in [(0, 40), (250, 40), (190, 79), (190, 0)]:
        click(app, side, pygame.BUTTON_RIGHT)
    assert (len(heist.world.obstacles), heist.barricades.crates_left) == (3, 0)
    assert not heist.world.line_of_sight((130, 40), heist.thief.agent.position)
    wait(app, 8.1)
    assert (len(heist.world.obstacles), heist.barricades.crates_left) == (0, 3)
    for _ in range(2):
        click(app, (0, 40), pygame.BUTTON_RIGHT)
    assert len(heist.world.obstacles) == 1, "one crate went into another"


def test_a_slammed_door_sends_guards_the_long_way_until_it_gives(start, tmp_path):
    door = thing("gate", 117, 32, "door", size=(6, 16), open="true")
    app = start(write_map(tmp_path / "m.tmx", LOOP, thing("player", 136, 40), thing("exit", 24, 24), door))

    def way():
        return app.screen.play.mesh.find_path((60, 40), (180, 40)).length

    press(app, "space")
    assert way() > 190
    wait(app, 8.1)
    assert way() == 120


@pytest.mark.parametrize(("kind", "goes_round"), [("guard", False), ("brute", True)])
def test_only_the_brute_is_too_wide_for_a_gap(start, tmp_path, kind, goes_round):
    app = start(write_map(tmp_path / "m.tmx", LOOP, thing("player", 140, 40), thing(kind, 80, 40)))
    (guard,) = app.screen.play.guards
    wait(app, 0.7)
    assert (guard.mood, guard.agent.path.length > 150) == ("chase", goes_round)


def test_keys_walk_and_a_swamp_slows(start, tmp_path):
    swamp = thing("bog", 128, 16, size=(112, 48), cost=3)
    app = start(write_map(tmp_path / "m.tmx", HALL, thing("player", 30, 40), thing("exit", 24, 60), swamp))
    agent = app.screen.play.thief.agent
    hold(app, "d", 1)
    assert agent.position == pytest.approx((110, 40))
    agent.position = (140, 40)
    hold(app, "right", 1)
    assert 170 < agent.position[0] < 180


@pytest.mark.parametrize("way", ["keys", "click on it", "click beyond it"])
def test_a_portal_takes_the_thief_across_once(start, way):
    app = start("vault")
    heist = app.screen.play
    link = heist.setting.level.links[0]
    heist.guards.clear()
    heist.thief.agent.position = (link.a[0], link.a[1] + 20)
    see_whole_map(app)
    if way == "keys":
        hold(app, "w", 0.3)
    else:
        click(app, link.a if way == "click on it" else (link.b[0], link.b[1] - 3))
    wait(app, 2)
    assert math.dist(heist.thief.agent.position, link.b) < 12


ROOMS = (
    "################ " + "#......#.......# " + "#..............# " * 3 + "################ #..............#"
)


def patrol_through_a_door(start, tmp_path, kind):
    door = thing("gate", 117, 32, "door", size=(6, 48))
    walker = f'name="{kind}" x="50" y="56"><polyline points="0,0 140,0"/>'
    return start(write_map(tmp_path / "m.tmx", ROOMS, thing("player", 24, 104), walker, door))


@pytest.mark.parametrize(("kind", "has_keys"), [("guard", True), ("brute", False)])
def test_only_a_guard_unlocks_the_door_on_its_round(start, tmp_path, kind, has_keys):
    app = patrol_through_a_door(start, tmp_path, kind)
    heist = app.screen.play
    (guard,) = heist.guards
    assert guard.view.bounds[2] <= 117.01
    wait(app, 5)
    assert (heist.world.doors["gate"].is_open, guard.agent.position[0] > 130) == (has_keys, has_keys)


def test_a_slammed_door_that_a_guard_unlocks_stays_open(start, tmp_path):
    app = patrol_through_a_door(start, tmp_path, "guard")
    heist = app.screen.play
    door = heist.world.doors["gate"]
    door.open()
    heist.barricades.toggle(door)
    wait(app, 8.1)
    assert (door.is_open, heist.barricades.slammed) == (True, {})


def test_a_guard_whose_round_is_blocked_keeps_walking(start, tmp_path):
    app = patrol_through_a_door(start, tmp_path, "brute")
    places = []
    for _ in range(15):
        wait(app, 1)
        places.append(app.screen.play.guards[0].agent.position[0])
    assert min(places[5:]) < 60 < 95 < max(places)
