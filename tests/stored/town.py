"""The atlas that the files named town-* were saved from. It has a bridge, a door, and a cellar in side view."""

import numpy as np

import trinav


def levels():
    street, cellar = np.zeros((12, 20), bool), np.zeros((12, 20), bool)
    street[4:8, 10] = cellar[11] = cellar[9:, 12:] = True
    return {
        "street": trinav.Level.from_array(street, 16),
        "deck": trinav.Level.from_polygons((0, 0, 320, 48), []),
        "inn": trinav.Level.from_array(np.zeros((8, 8), bool), 16),
        "cellar": trinav.Level.from_array(
            cellar, 16, platforms=[(32, 112, 48, 4)], ladders=[(96, 48, 16, 128)]
        ),
    }


#: Where each agent's last order ends.
ENDS = {
    "guest": ("inn", (100, 100)),
    "porter": ("deck", (300, 24)),
    "pawn": ("inn", (24, 104)),
    "sleeper": ("street", (200, 170)),
    "goblin": ("cellar", (280, 131)),
}


def atlas():
    """Half a second into play."""
    town = trinav.Atlas(levels(), budget_steps=8000)
    town.add_link(("street", (300, 170)), ("inn", (24, 24)), name="door")
    town.add_ramp("street", "deck", (0, 0, 48, 48))
    street = town["street"]
    street.add_terrain((64, 96, 32, 32), 3, "smoke", blocks_sight=True)
    town["inn"].add_obstacle((48, 48, 16, 16))
    town["cellar"].add_platform((240, 64, 32, 4))
    agents = [
        street.add_agent((40, 100), 6, data="guest"),
        street.add_agent((120, 120), size=(20, 10), data="porter"),
        street.add_agent((248, 104), method="steps", data="pawn"),
        street.add_agent((40, 170), 6, data="sleeper"),
        town["cellar"].add_agent(
            (130, 163), speed=160, size=(12, 26), jumping=trinav.Jumping(), data="goblin"
        ),
    ]
    for agent in agents:
        agent.go_to(ENDS[agent.data])
    agents[0].go_to(("street", (40, 60)), interrupt=True)
    agents[3].pause()
    for _ in range(30):
        town.update(1 / 60)
    return town
