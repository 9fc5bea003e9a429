"""Jumpers that a game's own physics moves, by their `controls`."""

import dataclasses
import math
import os
import random
from types import SimpleNamespace

import pytest

import trinav
from tests.ledges.levels import SIZE, generate, stand, stands

from .games import FIXED_STEP, LOOPS, OTHER_LOOPS, SPEED, Game, Loop
from .test_orders import JUMPING, yard

#: Each is 12 trips. TRINAV_SIDE_VIEWS sets how many, and 60 are enough to tell 99.5% from less.
LEVELS = int(os.environ.get("TRINAV_SIDE_VIEWS", 6))
ROOM = [
    *["                              "] * 8,
    "                       ###H###",
    *["                          H   "] * 6,
    "     =====                H   ",
    *["                          H   "] * 2,
    "                    ^     H   ",
    "############    ##############",
]
HILL = [
    *["                    "] * 4,
    "       /##\\         ",
    "      /####\\        ",
    "     /######\\       ",
    "    /########\\      ",
    "####################",
]


def run(world, game, seconds):
    """Until its first event."""
    while seconds > 0:
        dt, events = game.frame(world)
        if events:
            return events[0].kind
        seconds -= dt
    return None


def trip(world, game, goal):
    """Its event, and whether each planned flight came down where it should."""
    controller, flight, landings = game.agent._member.agenda.locomotion.pilot.controller, None, []
    game.agent.go_to(goal)
    for _ in range(round(50 / game.loop.frames[1])):
        _, events = game.frame(world)
        if flight is not None and controller.transit is not flight[0]:
            (x, y), ledge = game.agent.position, flight[1]
            # A ladder is caught wherever it is passed, and a slope is many short ledges.
            wide, tall = (16, 32) if ledge.ladder else (12, 12) if ledge.slope else (8, 1)
            landings.append(abs(ledge.nearest(x) - x) <= wide and abs(ledge.y - y) <= tall)
        flight = controller.transit and (controller.transit, controller.target)
        if events:
            break
    return "hurt" if game.is_hurt else events[0].kind if events else None, landings


def tally(loop, seeds, marks="#=H^", **numbers):
    """The flights of all trips that have a path, and the events of those that a much weaker body has one for too."""
    kinds, landings, jumping = [], [], trinav.Jumping(**numbers)
    weaker = dataclasses.replace(jumping, jump_speed=0.9 * jumping.jump_speed)
    for seed in seeds:
        rows, chance = generate(seed, marks=marks), random.Random(seed)
        (world,) = yard(rows=rows)
        for start, goal in [chance.sample(stands(rows), 2) for _ in range(12)]:
            if path := world.ledges(SIZE, SPEED, jumping).find_path(start, goal):
                enemy = world.add_agent(path[0], speed=SPEED, size=SIZE, jumping=jumping)
                kind, flights = trip(world, Game(rows, enemy, loop), goal)
                landings += flights
                kinds += [kind] if world.ledges(SIZE, 0.75 * SPEED, weaker).find_path(start, goal) else []
                enemy.remove()
    return kinds, landings


@pytest.mark.heavy
@pytest.mark.parametrize("name", LOOPS)
def test_the_planned_flights_land(name):
    kinds, landings = tally(LOOPS[name], range(40, 40 + LEVELS))
    assert len(landings) > 25 * LEVELS
    assert sum(landings) >= 0.995 * len(landings)
    assert kinds.count("arrived") >= 0.99 * len(kinds)


@pytest.mark.heavy
@pytest.mark.parametrize("name", OTHER_LOOPS)
def test_they_land_under_physics_as_beginners_write_it(name):
    kinds, landings = tally(OTHER_LOOPS[name], range(60, 60 + LEVELS // 3))
    assert len(landings) > 7 * LEVELS
    assert sum(landings) >= 0.98 * len(landings)
    # A body that is slow to turn cannot make all that the weaker one can. Then it says that it is stuck.
    assert kinds.count("arrived") + kinds.count("stuck") >= 0.98 * len(kinds)
    assert kinds.count("arrived") >= 0.9 * len(kinds)


@pytest.mark.heavy
@pytest.mark.parametrize("name", ["rect", "flickering rect", "int", "round"])
def test_a_body_of_whole_pixels_arrives_wherever_it_can(name):
    kinds, _ = tally(OTHER_LOOPS[name], range(40, 40 + LEVELS // 3))
    assert set(kinds) == {"arrived"}


@pytest.mark.parametrize("name", [*LOOPS, *OTHER_LOOPS, "fixed step"])
def test_it_crosses_a_room_and_catches_the_player(name):
    world, enemy = yard(stand(1, 19), rows=ROOM)
    game = Game(ROOM, enemy, (LOOPS | OTHER_LOOPS).get(name, FIXED_STEP))
    for goal in stand(6, 15), stand(29, 8), stand(1, 19):
        enemy.go_to(goal)
        assert (run(world, game, 8), game.is_hurt) == ("arrived", False)
        assert math.dist((game.x, game.y), goal) < 4
    enemy.follow(SimpleNamespace(position=stand(23, 8)))
    assert run(world, game, 8) == "arrived"
    assert math.dist((game.x, game.y), stand(23, 8)) < 12


def test_it_recovers_from_a_knock_over_the_pit():
    world, enemy = yard(stand(1, 19), rows=ROOM)
    game = Game(ROOM, enemy)
    enemy.go_to(stand(18, 19))
    while game.x < 215:
        game.frame(world)
    game.x, game.vy = game.x - 30, 0
    assert run(world, game, 5) == "arrived"


@pytest.mark.parametrize("name", ["heavy", "icy", "drag"])
@pytest.mark.parametrize("how", ["pause", "turn back", "save"])
def test_whatever_happens_at_the_pit_it_does_not_fall_in(name, how):
    for x in range(176, 250, 12):
        world, enemy = yard(stand(1, 19), rows=ROOM)
        game = Game(ROOM, enemy, (LOOPS | OTHER_LOOPS)[name])
        enemy.go_to(stand(18, 19))
        while game.x < x:
            game.frame(world)
        if how == "pause":
            enemy.pause()
            assert (run(world, game, 1.5), enemy.action) == (None, "stand"), x
            enemy.resume()
        elif how == "turn back":
            enemy.go_to(stand(8, 19))
        else:
            world = trinav.World.load(world.level, world.save())
            game.agent = world.agents[0]
        assert (run(world, game, 5), game.is_hurt) == ("arrived", False), x


def test_it_gives_up_a_jump_that_the_game_cannot_make():
    world, enemy = yard(stand(6, 19), rows=ROOM)
    game = Game(ROOM, enemy, Loop(jump=0.5))
    enemy.go_to(stand(6, 15))
    assert run(world, game, 60) == "stuck"
    assert (run(world, game, 1), enemy.controls) == (None, trinav.Controls())


@pytest.mark.heavy
@pytest.mark.parametrize("lack", ["leaps", "drops", "climbs"])
def test_it_soon_gives_up_a_kind_of_move_that_the_game_ignores(lack):
    for seed in 0, 2, 5, 7:
        rows, chance = generate(seed, tiles_a_piece=30), random.Random(seed)
        (world,) = yard(rows=rows)
        for start, goal in [chance.sample(stands(rows), 2) for _ in range(8)]:
            if path := world.ledges(SIZE, SPEED, JUMPING).find_path(start, goal):
                enemy = world.add_agent(start, speed=SPEED, size=SIZE, jumping=JUMPING)
                enemy.go_to(goal)
                assert run(world, Game(rows, enemy, Loop(**{lack: False})), path.cost + 10), (
                    seed,
                    start,
                    goal,
                )
                enemy.remove()


@pytest.mark.heavy
@pytest.mark.parametrize("slopes", [{}, {"foot": 0, "sticks": 6}], ids=["on a corner", "on its middle"])
@pytest.mark.parametrize("name", ["euler", "acceleration"])
def test_it_crosses_a_game_with_slopes(name, slopes):
    loop = dataclasses.replace(LOOPS[name], **slopes)
    world, enemy = yard(stand(1, 8), rows=HILL)
    game = Game(HILL, enemy, loop)
    for goal in stand(8, 4), stand(18, 8), stand(1, 8):
        enemy.go_to(goal)
        assert run(world, game, 4) == "arrived"
        assert math.dist((game.x, game.y), goal) < 4
    kinds, landings = tally(loop, range(40, 42), "#=H^/")
    assert set(kinds) == {"arrived"}
    assert sum(landings) >= 0.98 * len(landings)


@pytest.mark.parametrize("frozen_from", [0, 0.3])
def test_it_goes_on_after_the_game_has_stunned_it(frozen_from):
    world, enemy = yard(stand(1, 19), rows=ROOM)
    game = Game(ROOM, enemy)
    enemy.go_to(stand(29, 8))
    assert run(world, game, frozen_from) is None
    for _ in range(60):
        enemy.position, enemy.velocity = (game.x, game.y), (0, 0)
        assert world.update(1 / 60) == []
    assert run(world, game, 8) == "arrived"


def test_it_walks_off_something_that_is_not_in_the_level():
    world, enemy = yard(stand(2, 17), rows=ROOM)
    rows = [*ROOM[:17], "  #" + ROOM[17][3:], *ROOM[18:]]
    enemy.go_to(stand(9, 19))
    assert run(world, Game(rows, enemy), 3) == "arrived"
