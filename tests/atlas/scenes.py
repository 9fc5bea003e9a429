"""Small atlases on tiles of 16 px."""

import json

import numpy as np

import trinav

from ..crowd.orders.games import DT, at


def level(*rows, **features):
    return trinav.Level.from_array(
        [[mark == "#" for mark in row] for row in rows or ["." * 12] * 8], 16, **features
    )


def street(count=4, **options):
    """Rooms "0", "1" and so on, each with a door on its right to the left of the next."""
    atlas = trinav.Atlas({str(n): level() for n in range(count)}, budget_steps=20_000, **options)
    for n in range(count - 1):
        atlas.add_link((str(n), at(11, 4)), (str(n + 1), at(0, 4)))
    return atlas


def bridge():
    """A deck runs from west to east over a road. Banks keep the road apart from the ground at its two ends."""
    ground, deck = np.zeros((30, 40), bool), np.ones((30, 40), bool)
    ground[:, 14:16] = ground[:, 24:26] = True
    deck[11:19, 10:30] = False
    levels = {
        name: trinav.Level.from_array(blocked, 16) for name, blocked in (("ground", ground), ("deck", deck))
    }
    atlas = trinav.Atlas(levels, budget_steps=20_000)
    for x in 160, 416:
        atlas.add_ramp("ground", "deck", (x, 176, 64, 128))
    return atlas


def play(atlas, seconds, agent=None, each_frame=None):
    """The kinds of the events, of one agent or of all."""
    kinds = []
    for _ in range(round(seconds / DT)):
        kinds += [event.kind for event in atlas.update(DT) if agent in (None, event.agent)]
        if each_frame:
            each_frame()
    return kinds


def reloaded(atlas):
    return trinav.Atlas.load(atlas, json.loads(json.dumps(atlas.save(), allow_nan=False)))
