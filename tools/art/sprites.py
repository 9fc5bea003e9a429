"""Animated sprites: people, gems, portals. Each sprite is a row of square frames."""

import numpy as np

from .pixels import INK, SHADOW, Picture, blank, outlined, oval, paste, rgba, sketch

COMMON = {"s": "#f5c49c", "S": "#d4906f", "k": INK, "w": "#f4f1ff", "y": "#ffd35c", "Y": "#c98a34"}

THIEF = """
....hhhh....
...hHHhhh...
..hHhhhhhh..
..dddddddd..
.mmmmwkmwk..
m.ssssssss..
.b.Sssssss..
bBbrrrrrr...
bBbwwrwwws..
bbbmmmmmms..
.bbwwwwww...
"""
GUARD = """
....rrr....w
...rhhhh...w
..hHHhhhh..b
..hHhhhhh..b
.dddddddddyb
..Sssksks..b
..Sssssss..b
...SsmmmS..b
.dtttyttttsb
.stttyttT..b
..mmmYmmm..b
"""
BRUTE = """
.....w........w.....
.....w..hhhh..w.....
.....wwhHHhhhww.....
......hHhhhhhh......
......dddddddd......
..hHh.Sskssksd.hHh..
.hHhhhSssssssShhHhh.
.hhhhdmmwmmwmmdhhhh.
.ddddttmmmmmmttdddd.
sssTttttmmmmttttTsss
sssTttttttttttttTsss
sSSTttttttttttttTSSs
dddTTttttttttttTTddd
sss.mmmmmyymmmmm.sss
sSS.mmmmmYYmmmmm.SSs
....TTtttttttTTT....
"""
FOLK = """
..hhhh..
.hHHhhh.
.hhssss.
.hsksks.
..ssss..
.tttttt.
sttttTts
.TTTTTT.
"""
#: Standing, then two strides.
LEGS = [".ll..ll. .oo..oo.", "ll....oo oo......", "..llll.. ...ooo.."]
BIG_LEGS = [
    "llll..llll llll..llll oooo..oooo",
    "llll..llll llll..oooo oooo......",
    "llll..llll oooo..llll ......oooo",
]
SHIRTS = ["#ff6b6b", "#ffc94d", "#6be08a", "#5cc8ff", "#c58bff", "#f4f1ff"]
HAIRS = ["#6b3f2a", "#2f2a45", "#e0a040", "#b5482f", "#e8e0d0", "#4a3028"]
SKINS = ["#f5c49c", "#b9794f", "#f5c49c", "#e0a578", "#8a5638", "#e0a578"]

GEM = """
..HwwHc..
.HwHHccC.
HHHHcccCC
.cHcccCC.
..ccCCC..
...cCC...
....C....
"""
CRATE = """
.HHHHHHHHHHHHHH.
.HbbbbbbbbbbbbH.
.HBBBBBBBBBBBBH.
.HbbbbbbbbbbbbH.
.HBBBBBBBBBBBBH.
.HbbbbbbbbbbbbH.
.HHHHHHHHHHHHHH.
.gBBBBBBBBBBBBg.
.bbbDDDDDDDDbbb.
.bDbbbDDDDbbbDb.
.bDDDbbbbbbDDDb.
.bDbbbDDDDbbbDb.
.bbbDDDDDDDDbbb.
.gBBBBBBBBBBBBg.
"""


def letters(keys: str, colours: str) -> dict[str, str]:
    """The common colours, and one more for each key."""
    return COMMON | {key: f"#{colour}" for key, colour in zip(keys, colours.split(), strict=True)}


def walker(body: str, legs: list[str], colours: dict[str, str], size: int) -> Picture:
    """Four frames, of which the first stands still. The feet are in the middle, so as to mark the agent."""
    frames = []
    for stride, bob in ((0, 0), (1, 1), (0, 0), (2, 1)):
        top, bottom = sketch(body, colours), sketch(legs[stride], colours)
        frame = blank(size, size)
        ground = size * 3 // 4
        frame[oval(frame, size / 2, ground + 1, top.shape[1] / 2, top.shape[1] / 5)] = rgba(SHADOW)
        hips = ground + 1 - len(bottom) - bob
        paste(frame, bottom, (size - bottom.shape[1]) // 2, hips)
        paste(frame, top, (size - top.shape[1]) // 2, hips - len(top))
        frames.append(outlined(frame))
    return np.hstack(frames)


def gem() -> Picture:
    """A gem with a glint that crosses it."""
    frames = []
    for step in range(6):
        frame = blank(16, 16)
        paste(frame, sketch(GEM, letters("HcC", "ffb3dc ff4fa3 b8267f")), 4, 4)
        rows, columns = np.indices((16, 16))
        frame[(frame[..., 3] > 0) & ((rows + columns) // 2 == 4 + 2 * step)] = 255
        frames.append(outlined(frame))
    return np.hstack(frames)


def glow() -> Picture:
    """The light around a gem, which swells and fades."""
    frames = []
    for swell in (0, 0.7, 1.4, 0.7):
        frame = blank(32, 32)
        for radius, alpha in ((14, 26), (10.5, 56), (7, 100)):
            frame[oval(frame, 16.5, 16, radius + swell)] = (255, 150, 210, alpha)
        frames.append(frame)
    return np.hstack(frames)


def portal() -> Picture:
    """A whirlpool of light in a stone ring."""
    shades = np.array([rgba(shade) for shade in ("#2a1760", "#5a2fc2", "#9a63ff", "#e2c9ff")], np.uint8)
    down, across = np.indices((28, 28)) - 13.5
    frames = []
    for step in range(8):
        frame = blank(28, 28)
        frame[oval(frame, 14, 14, 14)] = rgba("#9a63ff38")
        frame[oval(frame, 14, 14, 11)] = rgba("#8d8fb5")
        turn = np.arctan2(down, across) * 3 + np.hypot(across, down) * 0.9 + step * np.pi / 4
        pool = oval(frame, 14, 14, 9)
        frame[pool] = shades[(np.sin(turn) * 1.8 + 1.9).astype(int)][pool]
        frame[oval(frame, 14, 14, 2)] = 255
        frames.append(outlined(frame))
    return np.hstack(frames)


def hatch() -> Picture:
    """The way out: bolted, then open."""
    shut = blank(24, 24)
    shut[2:22, 2:22] = rgba("#8d8fb5")
    shut[20:22, 2:22] = rgba("#5b5c84")
    opened = shut.copy()
    shut[4:19, 4:20] = rgba("#96603a")
    shut[4:19, 7:20:4] = rgba("#5e3a2a")
    shut[[7, 15], 4:20] = rgba("#4a4a68")
    shut[9:14, 10:14] = rgba(COMMON["y"])
    shut[11:13, 11:13] = rgba(INK)
    for row, shade in enumerate(("#b8ffd0", "#6be08a", "#3aa66e", "#24705a", "#16403e")):
        opened[4 + 3 * row : 7 + 3 * row, 4:20] = rgba(shade)
        opened[6 + 3 * row, 4:20] = rgba("#12302e")
    return np.hstack([outlined(shut), outlined(opened)])


def crate() -> Picture:
    """A wooden box."""
    frame = blank(18, 18)
    frame[6:, 3:] = rgba(SHADOW)
    paste(frame, sketch(CRATE, letters("HbBDg", "f0c078 cf9550 a8703c 74482c b9bdd6")), 1, 1)
    return outlined(frame)


def draw_sprites() -> dict[str, Picture]:
    """Every sprite, by name."""
    thief = letters("hHdmbBrlo", "27c2a8 8af5d8 178078 2c2a48 c99a5b ecc98a ff5a5f 3a3860 201c36")
    guard = letters("hHdmbrtTlo", "b9bdd6 ffffff 7a7da3 5e3a2a 96603a ff5a5f d9404e 962a48 3a3860 201c36")
    brute = letters("hHdmtTlo", "8d8fb5 d5d8ee 54557d 4a2c28 8a3fb0 5c2a85 3a3860 201c36")
    sprites = {
        "thief": walker(THIEF, LEGS, thief, 20),
        "guard": walker(GUARD, LEGS, guard, 20),
        "brute": walker(BRUTE, BIG_LEGS, brute, 32),
        "gem": gem(),
        "glow": glow(),
        "portal": portal(),
        "exit": hatch(),
        "crate": crate(),
    }
    folk = []
    for shirt, hair, skin in zip(SHIRTS, HAIRS, SKINS, strict=True):
        hem = "#" + bytes(value * 2 // 3 for value in rgba(shirt)[:3]).hex()
        colours = thief | {"t": shirt, "T": hem, "h": hair, "H": hair, "s": skin}
        folk.append(walker(FOLK, [".l..l. .o..o.", "l....o o.....", "..ll.. ..oo.."], colours, 16))
    return sprites | {"folk": np.hstack(folk)}
