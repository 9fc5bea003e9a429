import re

import numpy as np
import pygame
import pytest

import trinav
import trinav.pygame
from trinav.cli import main

from .orientations import ORIENTATIONS, load

BLOCKED = np.random.default_rng(0).random((5, 6)) < 0.3


@pytest.mark.parametrize("name", ORIENTATIONS)
def test_draw_grid_tints_the_closed_tiles_and_rules_their_sides(tmp_path, name):
    grid, surface = trinav.Grid(load(tmp_path, name, BLOCKED)), pygame.Surface((640, 560))
    trinav.pygame.draw_grid(surface, grid, (-5, -7), 3, color="white")
    shades = pygame.surfarray.array_red(surface)
    for (y, x), is_closed in np.ndenumerate(BLOCKED):
        corners = (np.array(grid.corners((x, y))) + np.array([5, 7])) * 3
        assert shades[tuple(corners.mean(axis=0).astype(int))] == pytest.approx(110 * is_closed, abs=2)
        for across, down in ((corners + np.roll(corners, 1, axis=0)) / 2).astype(int):
            assert shades[across - 1 : across + 2, down - 1 : down + 2].max() > 150
    assert shades[0, 0] == 0


@pytest.mark.parametrize("name", ORIENTATIONS)
def test_draw_grid_shows_a_thin_wall(tmp_path, name):
    world, surface = trinav.World(load(tmp_path, name, np.zeros((5, 6), bool))), pygame.Surface((640, 560))
    corners = world.grid().corners((2, 2))
    world.add_obstacle(corners[:2])
    trinav.pygame.draw_grid(surface, world.grid(), zoom=3, color="white")
    bold = np.argwhere(pygame.surfarray.array_red(surface) > 250) / 3
    ends = np.sort(corners[:2], axis=0)
    assert np.array([bold.min(axis=0), bold.max(axis=0)]) == pytest.approx(ends, abs=1)


def test_render_outlines_the_open_hexagons(tmp_path):
    load(tmp_path, "pointy odd", [[0, 0, 1]])
    main(["render", str(tmp_path / "map.tmx"), "-o", str(tmp_path / "map.svg")])
    picture = (tmp_path / "map.svg").read_text()
    assert [
        re.search(rf'"{name}".*?d="(.*?)"', picture, re.S)[1].count("M") for name in ("grid", "grid-edge")
    ] == [1, 10]
