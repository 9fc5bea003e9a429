"""Ledges are drawn at the feet, and a path's jumps as arcs."""

import pygame

import trinav
import trinav.pygame
from tests.ledges.levels import SIZE, level_of, stand

ROWS = ["                    "] * 12 + ["########    ########"]
WHITE = pygame.Color("white")


def drawn(draw, *what, **options):
    surface = pygame.Surface((320, 208))
    draw(surface, *what, **options)
    return {(x, y) for x in range(320) for y in range(208) if surface.get_at((x, y)) == WHITE}


def test_ledges_and_arcs():
    world = trinav.World(level_of(ROWS))
    ledges = world.ledges(SIZE, 160, trinav.Jumping())
    floors = drawn(trinav.pygame.draw_ledges, ledges, color=WHITE)
    assert {y for _, y in floors} == {191, 192, 193}
    assert ((60, 192) in floors, (160, 192) in floors) == (True, False)
    path = ledges.find_path(stand(0, 12), stand(19, 12))
    peak = 179 - 570**2 / 3000
    assert abs(min(y for _, y in drawn(trinav.pygame.draw_path, path, color=WHITE)) - peak) < 2
    assert abs(min(y for _, y in drawn(trinav.pygame.draw_ledges, ledges, arcs=WHITE)) - (peak + 13)) < 2
    world.add_obstacle((150, 0, 20, 208))
    assert not drawn(trinav.pygame.draw_ledges, ledges, arcs=WHITE)


def test_a_level_shows_its_platforms_and_ladders_and_a_world_those_added_too():
    world = trinav.World(level_of(["  ==  H             ", *ROWS[1:]]))
    world.add_platform((200, 40, 30, 4))
    world.add_ladder((250, 40, 16, 60))
    for color, own, added in ("platform", (40, 2), (210, 42)), ("ladder", (104, 8), (258, 70)):
        for source in world.level, world:
            pixels = drawn(trinav.pygame.draw_level, source, **{color: WHITE})
            assert (own in pixels, added in pixels) == (True, source is world)
