"""The functions that a game's calls may use. A printed script has a copy of each one that it needs."""

import copy
import json
import pickle
import tempfile
from pathlib import Path
from types import SimpleNamespace

import trinav


def tiles(rows, **features):
    return trinav.Level.from_array([[mark == "#" for mark in row] for row in rows], 16, **features)


def hexagons(rows):
    size = {"width": len(rows[0]), "height": len(rows)}
    tile = {"tilewidth": 24, "tileheight": 28}
    data = [int(mark == "#") for row in rows for mark in row]
    layers = [{"type": "tilelayer", "name": "Collision", "data": data, **size}]
    tilesets = [{"firstgid": 1, "name": "walls", "tilecount": 1, **tile}]
    layout = {"orientation": "hexagonal", "hexsidelength": 14, "staggeraxis": "y", "staggerindex": "odd"}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "map.tmj")
        file.write_text(json.dumps({"layers": layers, "tilesets": tilesets, **size, **tile, **layout}))
        return trinav.load_map(file, ["Collision"])


def track(world, position, **options):
    player = SimpleNamespace(position=position)
    agent = world.track(player, **options)
    agent.player = player
    return agent


def reload(names, how):
    world = names["world"]
    if how == "json":
        players = {agent.id: agent.player for agent in world.agents if hasattr(agent, "player")}
        state = json.loads(json.dumps(world.save(players), allow_nan=False))
        world = type(world).load(getattr(world, "level", world), state, players)
        for name, player in players.items():
            world.find(name).player = player
    else:
        world = copy.deepcopy(world) if how == "deepcopy" else pickle.loads(pickle.dumps(world))
    kinds = (trinav.Agent, trinav.Obstacle, trinav.TerrainArea, trinav.Door, trinav.Link)
    kinds += (trinav.AtlasLink, trinav.Ramp)
    names.update({name: world.find(thing.id) for name, thing in names.items() if isinstance(thing, kinds)})
    names["world"] = world


FUNCTIONS = {function.__name__: function for function in (tiles, hexagons, track, reload)}
