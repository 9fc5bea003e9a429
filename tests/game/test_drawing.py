from types import SimpleNamespace

import pygame
import pytest

import trinav
from game.files import ASSETS
from game.view import font, inspector
from game.view.backdrop import FLAT, RIM

from ..small_maps import thing, write_map
from .hands import press

RED, BLUE = (255, 0, 0), (0, 0, 255)


def colour_at(app, point):
    app.draw()
    return tuple(app.window.get_at(app.screen.camera.to_screen(point)))[:3]


def test_a_map_without_images_is_drawn_in_flat_shapes(start, tmp_path):
    app = start(write_map(tmp_path / "m.tmx", "..... ..#.. ....."))
    assert (colour_at(app, (40, 24)), colour_at(app, (5, 43))) == (FLAT["wall"], FLAT["floor"])


def test_a_thin_wall_that_parts_the_floor_shows(start, tmp_path):
    app = start(write_map(tmp_path / "m.tmx", "..... ..... .....", thing("wall", 40, 0, size=(0, 48))))
    assert colour_at(app, (40, 3)) == RIM


@pytest.mark.parametrize("scale", [1, 2.5])
@pytest.mark.parametrize(
    ("flips", "red"), [(0, (12, 4)), (4, (4, 4)), (2, (12, 12)), (1, (4, 12)), (5, (12, 12)), (7, (12, 4))]
)
def test_tiles_are_drawn_flipped_as_tiled_flips_them(start, tmp_path, flips, red, scale):
    tile = pygame.Surface((16, 16))
    tile.fill(BLUE)
    tile.fill(RED, (8, 0, 8, 8))
    pygame.image.save(tile, tmp_path / "wall.png")
    file = write_map(tmp_path / "m.tmx", "..... ..... #....")
    file.write_text(file.read_text().replace(",1,", f",{1 + (flips << 29)},"))
    app = start(file, scale=scale)
    press(app, "o")
    for x, y in [(4, 4), (12, 4), (4, 12), (12, 12)]:
        assert colour_at(app, (x * scale, (32 + y) * scale)) == (RED if (x, y) == red else BLUE)


def test_an_excess_that_rounds_to_zero_has_no_minus_sign():
    path = trinav.NavMesh(trinav.Level.from_array([[0]], 16)).find_path((1, 1), (9, 1))
    outcome = SimpleNamespace(path=path, length=8, excess=-1e-9, turns=0, expanded=1, time_ms=0.01)
    assert inspector._figures(outcome)[1] == "0.0%"


def test_wrapping_keeps_every_letter_and_the_width():
    text = "a map " + "x" * 90 + " forêt"
    pygame.font.init()
    lines = font.wrap(text, 100)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(font.width_of, lines)) <= 100


def test_the_assets_are_what_the_script_draws(tmp_path):
    pytest.importorskip("PIL")
    from tools.art.__main__ import main

    main(tmp_path)
    for file in tmp_path.rglob("*.*"):
        kept = ASSETS / file.relative_to(tmp_path)
        if file.suffix == ".png":
            new, old = (pygame.image.tobytes(pygame.image.load(each), "RGBA") for each in (file, kept))
            assert new == old, file.name
        else:
            assert file.read_text() == kept.read_text(), file.name
