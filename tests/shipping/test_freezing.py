import json
import sys
from importlib.util import find_spec

import pytest

from ..processes import ROOT
from ..tiled.maps import objects, rect, write
from .tools import run

GAME = """
import sys
from pathlib import Path
import pygame
import trinav
import trinav.pygame

level = trinav.load_map(Path(__file__).parent / "maps" / "worked_example.tmx")
world = trinav.World(level)
start, goal = level.objects["start"].position, level.objects["goal"].position
agent = world.add_agent(start, radius=1, speed=500)
agent.go_to(goal)
events = [event.kind for frame in range(600) for event in world.update(1 / 60)]
assert "arrived" in events and world.grid(0).find_path(start, goal)
here = Path(__file__).parent
assert trinav.load_map(here / "maps" / "map.tmx", project=here / "game.tiled-project").objects[0].blocks
print(sys.frozen, trinav.COMPILED, *(name for name in ("triangle", "pythoncdt") if name in sys.modules))
"""


def play_frozen(python, folder, *options):
    """Freezes the game with that Python, and gives the words that it prints."""
    (folder / "game.py").write_text(GAME)
    data = f"{ROOT / 'assets' / 'worked_example.tmx'}:maps"
    keg = {"type": "class", "name": "Keg", "useAs": ["object"], "members": [{"name": "solid", "value": True}]}
    (folder / "game.tiled-project").write_text(json.dumps({"propertyTypes": [keg]}))
    write(folder, objects("Things", rect(0, 0, 9, 9, type="Keg")))
    added = [f"--add-data={each}" for each in (data, "map.tmx:maps", "game.tiled-project:.")]
    run(python, "-m", "PyInstaller", "game.py", *added, *options, cwd=folder)
    return run(folder / "dist" / "game" / "game", cwd=folder).stdout.split()[-3:]


def test_a_game_freezes_without_triangle(installed, tmp_path):
    installed.install("pyinstaller")
    words = play_frozen(installed.scripts / "python", tmp_path, "--exclude-module", "triangle")
    assert words == ["True", "True", "pythoncdt"]
    bundle = tmp_path / "dist" / "game" / "_internal"
    assert not (bundle / "triangle").exists()
    assert (bundle / "pytmx" / "pytmx.py").is_file()


@pytest.mark.skipif(not find_spec("triangle"), reason="triangle is not installed")
def test_a_game_freezes_from_an_editable_install_with_triangle(tmp_path):
    assert play_frozen(sys.executable, tmp_path) == ["True", "True", "triangle"]
