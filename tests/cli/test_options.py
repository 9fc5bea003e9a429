"""The command and the demo pass a world, a project, a floor and a hitbox on to `load_map`."""

import json
import sys

import pytest

from game.layers import LayerChoice
from game.main import main
from game.stage import Options

from ..tiled.maps import layer, objects, props, rect, write

OPTIONS = ["--project", "editor/g.tiled-project", "--floor", "Ground", "--hitbox", "own_hitboxes:trunk"]


@pytest.fixture
def game_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    keg = {"type": "class", "name": "Keg", "useAs": ["object"], "members": [{"name": "solid", "value": True}]}
    (tmp_path / "editor").mkdir()
    (tmp_path / "editor/g.tiled-project").write_text(json.dumps({"propertyTypes": [keg]}))
    (tmp_path / "own_hitboxes.py").write_text("def trunk(thing):\n    return (*thing.position, 2, 3)\n")
    write(tmp_path, layer("Ground", [[1] * 4, [1] * 4, [0] * 4]), objects("A", rect(9, 9, 9, 9, type="Keg")))
    maps = [{"fileName": "map.tmx", "x": x, "y": 0} for x in (0, 128)]
    (tmp_path / "all.world").write_text(json.dumps({"maps": maps}))
    return tmp_path


def test_the_command_takes_them(trinav_command, game_folder):
    data = trinav_command("check", "all.world", *OPTIONS, "--json").data
    assert (data["walkable_area"], data["project"]) == (2 * (8 * 1024 - 6), str(game_folder / OPTIONS[1]))
    assert trinav_command("path", "all.world", "5,50", "250,50", *OPTIONS, "--json").data["length"] == 245
    result = trinav_command("check", "all.world", "--hitbox", "own_hitboxes:none")
    assert (result.code, "names no function" in result.err) == (2, True)


def test_the_demo_takes_them(game_folder, capsys):
    assert main(["all.world", *OPTIONS, "--frames", "1"]) == 0
    assert capsys.readouterr().err == ""
    options = Options(floor=["Ground"], hitbox="own_hitboxes:trunk", project=game_folder / OPTIONS[1])
    choice = LayerChoice(game_folder / "all.world", options)
    names = {"trinav": sys.modules["trinav"], "own_hitboxes": sys.modules["own_hitboxes"]}
    exec(choice.line, names)
    assert names["level"].walkable.area == choice.stage.setting.level.walkable.area == 2 * (8 * 1024 - 6)


def test_a_river_counts_as_a_wall(trinav_command, tmp_path):
    river = layer("Solid", [[0, 1, 0, 0]] * 3, props(blocks_sight=False))
    file = write(tmp_path, river, objects("A", rect(40, 40, 0, 0, name="boat")))
    data = trinav_command("check", file, "--json").data
    assert (data["walkable_area"], len(data["islands"])) == (9 * 1024, 2)
    assert [each["reason"] for each in data["unreachable"]] == ["inside a wall"]
