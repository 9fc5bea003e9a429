from xml.etree import ElementTree

import pytest

from ..small_maps import thing, write_map
from .test_path import BEND

SVG = "{http://www.w3.org/2000/svg}"


def parts(file):
    return {element.get("class"): element.get("d") for element in ElementTree.parse(file).iter(f"{SVG}path")}


def test_the_svg_has_the_polygons_mesh_grid_and_path(trinav_command, tmp_path):
    file, output = write_map(tmp_path / "m.tmx", BEND), tmp_path / "m.svg"
    assert trinav_command("render", file, "-o", output, "--path", "24,26", "56,26", "--size", 200).code == 0
    drawn = parts(output)
    assert all(drawn[name] for name in ("walls", "floor", "mesh", "grid", "grid-edge"))
    assert drawn["path"] == "M68,72 84,84M84,84 116,84M116,84 132,72"  # twice the size, in a margin of 20
    trinav_command("render", file, "-o", output, "--hide", "mesh", "--hide", "grid")
    assert set(parts(output)) == {"walls", "floor"}


@pytest.mark.parametrize("name", ['</text><script>"&', "forêt 地図 🗝"])
def test_names_stay_text(trinav_command, tmp_path, name):
    file, output = write_map(tmp_path / "a&b.tmx", BEND, thing(name, 24, 26)), tmp_path / "m.svg"
    trinav_command("render", file, "-o", output)
    picture = ElementTree.parse(output)
    assert [text.text for text in picture.iter(f"{SVG}text")] == [name]
    assert picture.find(f"{SVG}title").text == "a&b.tmx"


def test_the_png_shows_the_same_picture(trinav_command, tmp_path):
    pygame = pytest.importorskip("pygame")
    file, output = write_map(tmp_path / "m.tmx", BEND, thing("🗝 \u200b", 60, 20)), tmp_path / "m.PNG"
    trinav_command("render", file, "-o", output, "--path", "24,26", "56,26", "--size", 200, "--hide", "mesh")
    picture = pygame.image.load(output)
    assert picture.get_size() == (200, 168)
    for pixel, colour in {(30, 30): "#3a3e4e", (60, 105): "#f6f3ea", (100, 84): "#c4300a"}.items():
        assert tuple(picture.get_at(pixel)) == pytest.approx(tuple(pygame.Color(colour)), abs=4)


def test_the_picture_is_written_even_without_a_path(trinav_command, tmp_path):
    file, output = write_map(tmp_path / "m.tmx", BEND), tmp_path / "m.svg"
    assert trinav_command("render", file, "-o", output, "--path", "-5,3", "56,26", "--radius", 99).code == 1
    assert "path" not in parts(output)
