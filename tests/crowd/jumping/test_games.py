"""Jumpers that a game's own physics moves, by their `controls`."""

import math
import os
import random
from types import SimpleNamespace

import pytest

import trinav
from tests.ledges.levels import SIZE, generate, stand, stands

from .games import LOOPS, SPEED, Game
from .test_orders import yard

#: Each is 12 trips. TRINAV_GAMES sets how many, and 60 are enough to tell 99.5% from less.
LEVELS = int(os.environ.get("TRINAV_GAMES", 6))
ROOM = [
    *["                              "] * 8,
    "                       ###H###",
    *["                          H   "] * 6,
    "     =====                H   ",
    *["                          H   "] * 2,
    "                    ^     H   ",
    "############    ##############",
]


def run(world, game, seconds):
    """Until its first event."""
    while seconds > 0:
        dt, events = game.frame(world)
        if events:
            return events[0].kind
        seconds -= dt
    return None


def tally(loop, seeds, numbers=None):
    """Of the trips that have a path: each one's event, and whether each planned flight came down where it should."""
    kinds, landings = [], []
    for seed in seeds:
        rows, chance, jumping = generate(seed), random.Random(seed), trinav.Jumping(**numbers or {})
        (world,) = yard(rows=rows)
        for start, goal in [chance.sample(stands(rows), 2) for _ in range(12)]:
            if world.ledges(SIZE, SPEED, jumping).find_path(start, goal) is None:
                continue
            enemy = world.add_agent(start, speed=SPEED, size=SIZE, jumping=jumping)
            game, pilot, flight, events = (
                Game(rows, enemy, **loop),
                enemy._member.agenda.locomotion.pilot,
                None,
                [],
            )
            enemy.go_to(goal)
            for _ in range(3000):
                _, events = game.frame(world)
                if flight is not None and pilot.controller.transit is not flight[0]:
                    x, y = enemy.position
                    near = (
                        (16, 32) if flight[1].ladder else (8, 1)
                    )  # a ladder is caught wherever it is passed
                    landings.append(
                        abs(flight[1].nearest(x) - x) <= near[0] and abs(flight[1].y - y) <= near[1]
                    )
                flight = pilot.controller.transit and (pilot.controller.transit, pilot.controller.target)
                if events:
                    break
            kinds.append("hurt" if game.is_hurt else events[0].kind if events else None)
            enemy.remove()
    return kinds, landings


@pytest.mark.heavy
@pytest.mark.parametrize("name", LOOPS)
def test_the_planned_flights_land(name):
    kinds, landings = tally(LOOPS[name], range(40, 40 + LEVELS))
    assert len(landings) > 25 * LEVELS
    # These levels are rubble, where the only way on may be a jump that needs full speed at once.
    assert sum(landings) >= (0.98 if name == "acceleration" else 0.995) * len(landings) - 3 * (LEVELS < 60)
    assert kinds.count("arrived") >= 0.97 * len(kinds) - 2 * (LEVELS < 60)


@pytest.mark.parametrize("loop", [*LOOPS.values(), {"whole": True}], ids=[*LOOPS, "whole pixels"])
def test_it_crosses_a_room_and_catches_the_player(loop):
    world, enemy = yard(stand(1, 19), rows=ROOM)
    game = Game(ROOM, enemy, **loop)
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


def test_it_gives_up_a_jump_that_the_game_cannot_make():
    world, enemy = yard(stand(6, 19), rows=ROOM)
    game = Game(ROOM, enemy, jump=0.5)
    enemy.go_to(stand(6, 15))
    assert run(world, game, 60) == "stuck"
    assert (run(world, game, 1), enemy.controls) == (None, trinav.Controls())


def test_it_soon_learns_that_the_game_has_no_jump_off_a_ladder():
    world, enemy = yard(stand(24, 19), rows=ROOM)
    enemy.go_to(stand(29, 8))
    assert run(world, Game(ROOM, enemy, leaps=False), 6) == "arrived"
