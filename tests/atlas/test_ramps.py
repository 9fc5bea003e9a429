"""An agent changes map only where it is on the ramp, and does not jump as it does so."""

import math

import pytest

import trinav

from .scenes import at

RAMP = (16, 48, 48, 48)


def storeys():
    floor = [[False] * 20] * 14
    levels = {"low": trinav.Level.from_array(floor, 16), "high": trinav.Level.from_array(floor, 16)}
    atlas = trinav.Atlas(levels, budget_steps=8000)
    atlas.add_ramp("low", "high", RAMP)
    return atlas


def watch(atlas, seconds, dt):
    """Gives the kinds of the events, and checks each move and each change of map."""
    kinds = []
    for _ in range(round(seconds / dt)):
        before = {agent: agent.position for agent in atlas.agents}
        for event in atlas.update(dt):
            kinds.append(event.kind)
            x, y = before[event.agent]
            assert event.kind != "entered" or (16 <= x <= 64 and 48 <= y <= 96)
        assert all(math.dist(was, agent.position) <= agent.speed * dt + 0.01 for agent, was in before.items())
    return kinds


@pytest.mark.parametrize("dt", [1 / 60, 0.1])
@pytest.mark.parametrize("start", [(14, 5), (9, 12), (2, 13)])
def test_the_map_changes_on_the_ramp(way, start, dt):
    atlas = storeys()
    agent = atlas["high"].add_agent(at(*start), **way)
    agent.go_to(("low", at(7, 12)))
    assert watch(atlas, 6, dt) == ["entered", "arrived"]


def test_one_that_turns_slowly_gets_onto_the_ramp():
    atlas = storeys()
    atlas["high"].add_agent(at(14, 2), turn_rate=180).go_to(("low", at(14, 0)))
    assert watch(atlas, 10, 1 / 60) == ["entered", "arrived"]


@pytest.mark.parametrize("delay", range(0, 24, 3))
def test_two_that_step_across_in_opposite_ways_do_not_take_one_cell(delay):
    atlas = storeys()
    up, down = (atlas[name].add_agent(at(9, 4), method="steps") for name in ("low", "high"))
    up.go_to(("high", at(9, 3)))
    watch(atlas, delay / 60, 1 / 60)
    down.go_to(("low", at(9, 3)))
    assert sorted(watch(atlas, 8, 1 / 60)) == ["arrived", "arrived", "entered", "entered"]


def test_a_group_is_sent_to_a_door_of_another_map(way):
    atlas = storeys()
    door = atlas["high"].add_door((160, 160, 32, 16), "gate")
    squad = [atlas["low"].add_agent(at(9, row), **way) for row in (2, 4)]
    atlas.move_group(squad, door)
    assert watch(atlas, 8, 1 / 60).count("arrived") == 2
    assert all(each.map == "high" and math.dist(each.position, (176, 168)) < 40 for each in squad)
