"""Props: furniture, plants and lamps, each with the shape by which it blocks."""

from typing import NamedTuple

import numpy as np

from .pixels import SHADOW, Picture, blank, outlined, oval, paste, rgba, shifted, sketch
from .sprites import crate, gem, letters

STONE = ("#d5d8ee", "#a9accb", "#7a7da3", "#54557d")
LEAVES = ("#1c4a48", "#27694f", "#3f9158", "#74bd62")
BLOSSOM = ("#6a3468", "#a84a80", "#e07aa0", "#ffc0cf")


class Prop(NamedTuple):
    """A picture, and the (x, y, width, height) of it that blocks."""

    picture: Picture
    box: tuple[int, int, int, int] | None = None
    is_round: bool = False


def _finished(picture: Picture) -> Picture:
    """With an outline and a shadow."""
    solid = outlined(picture)[..., 3] > 0
    picture[shifted(solid, 1, 2) & ~solid] = rgba(SHADOW)
    return picture


def column() -> Prop:
    """A short round pillar."""
    picture = blank(22, 26)
    picture[oval(picture, 10, 15, 8, 7.5)] = rgba(STONE[3])
    picture[oval(picture, 10, 14, 8, 7)] = rgba(STONE[2])
    shaft = oval(picture, 10, 14, 6, 5)
    shaft[7:14, 4:16] = True
    for x in range(4, 16):
        picture[shaft[:, x], x] = rgba(STONE[(x % 2 == 0) + (x > 9) + (x > 13)])
    picture[oval(picture, 10, 8, 7, 5)] = rgba(STONE[2])
    picture[oval(picture, 10, 6, 7, 5)] = rgba(STONE[0])
    picture[oval(picture, 10, 6, 4, 2.6)] = rgba(STONE[1])
    return Prop(_finished(picture), (2, 6, 16, 16), is_round=True)


def tree(radius: int, shades: tuple[str, ...]) -> Prop:
    """A round crown of leaves, lit from the top left."""
    rng = np.random.default_rng(radius)
    picture = blank(2 * radius + 8, 2 * radius + 8)
    middle = radius + 3
    picture[oval(picture, middle, middle, radius)] = rgba(shades[0])
    picture[oval(picture, middle - 1, middle - 1, radius * 0.8)] = rgba(shades[1])
    picture[oval(picture, middle - 2, middle - 3, radius * 0.5)] = rgba(shades[2])
    for level, shade in enumerate(shades):
        reach = (radius - 2.5) * (1 - 0.17 * level)
        for _ in range(radius * (6 - level) // 2):
            turn, out = rng.uniform(0, 2 * np.pi), reach * rng.uniform(0.5 - level / 6, 1) ** 0.5
            x, y = middle + out * np.cos(turn) - level * 0.9, middle + out * np.sin(turn) - level * 1.3
            picture[oval(picture, x, y, 3.6 - 0.6 * level, 3.2 - 0.65 * level)] = rgba(shade)
    return Prop(_finished(picture), (3, 3, 2 * radius, 2 * radius), is_round=True)


def fountain() -> Prop:
    """A basin with a spout."""
    picture = blank(54, 54)
    rings = [
        (26, 24, STONE[3]), (24, 23, STONE[0]), (24, 21, STONE[1]), (24, 19, "#24508f"), (26, 17, "#3a82c9"),
        (26, 14, "#6fb8ee"), (26, 13, "#3a82c9"), (26, 10, "#a8e0ff"), (26, 9, "#4f9ddd"), (26, 6, STONE[3]),
        (23, 6, STONE[0]), (23, 4, "#6fb8ee"), (21, 2, "#ffffff"),
    ]  # fmt: skip
    for y, radius, shade in rings:
        picture[oval(picture, 26, y, radius + (radius > 20) * (24 - radius) // 2, radius)] = rgba(shade)
    picture[[19, 21, 30, 33, 36, 17], [17, 37, 14, 35, 24, 30]] = 255
    return Prop(_finished(picture), (2, 2, 48, 48), is_round=True)


def showcase() -> Prop:
    """A long glass case of trinkets."""
    picture = blank(54, 22)
    picture[2:18, 2:50] = rgba("#5e3a2a")
    picture[2:15, 2:50] = rgba("#c98a34")
    picture[3:14, 3:49] = rgba("#34608f")
    rows, columns = np.indices(picture.shape[:2])
    picture[((rows + columns) % 15 < 3) & (picture[..., 2] == 0x8F)] = rgba("#6fa8d6")
    trinkets = ["y.y.y yyyyy yryry YYYYY", ".www. w...w w...w .wrw.", "yyyyy .yyY. ..Y.. .yyY."]
    for place, trinket in enumerate(trinkets):
        paste(picture, sketch(trinket, letters("r", "ff5a5f")), 9 + 14 * place, 6)
    return Prop(_finished(picture), (2, 2, 48, 16))


def log() -> Prop:
    """A fallen trunk."""
    picture = blank(62, 18)
    for row, shade in enumerate(["#a8703c"] * 3 + ["#855432"] * 5 + ["#5e3a2a"] * 4):
        picture[2 + row, 3 - (1 < row < 10) : 55] = rgba(shade)
    for x, y in ((6, 5), (18, 8), (30, 4), (38, 9), (44, 6), (10, 10)):
        picture[y, x : x + 7] = rgba("#4a2c28")
    picture[oval(picture, 22, 4, 7, 2.4) | oval(picture, 27, 6, 3, 2)] = rgba(LEAVES[2])
    for across, down, shade in ((4, 6, "#ecc98a"), (2.5, 4, "#c99a5b"), (1, 2, "#ecc98a")):
        picture[oval(picture, 54, 8, across, down)] = rgba(shade)
    return Prop(_finished(picture), (2, 2, 56, 12))


def tomb() -> Prop:
    """A stone chest with a sword carved on it."""
    picture = blank(46, 22)
    picture[2:18, 2:42] = rgba(STONE[3])
    picture[2:14, 2:42] = rgba(STONE[1])
    picture[4:12, 4:40] = rgba(STONE[2])
    picture[7:9, 8:36] = rgba(STONE[0])
    picture[5:11, 13:15] = picture[7:9, 7:13] = rgba("#ffd35c")
    return Prop(_finished(picture), (2, 2, 40, 16))


def stall() -> Prop:
    """A market stall, seen from above its awning."""
    picture = blank(46, 30)
    picture[2:26, 3:41] = rgba("#5e3a2a")
    for stripe in range(8):
        light, dark = (("#ff6b6b", "#c2404e"), ("#fff1dc", "#cdb8b0"))[stripe % 2]
        x = 2 + 5 * stripe
        picture[2:21, x : x + 5] = picture[21, x + 1 : x + 4] = rgba(dark)
        picture[7:18, x : x + 5] = rgba(light)
    return Prop(_finished(picture), (2, 2, 40, 24))


def gold() -> Prop:
    """Coins, spilled on the floor."""
    rng = np.random.default_rng(3)
    picture = blank(28, 20)
    for x, y in sorted(rng.normal((13, 9), (4.5, 2.6), (46, 2)).astype(int).tolist(), key=lambda at: at[1]):
        paste(picture, sketch("wyy YYY", letters("", "")), min(max(x, 0), 25), min(max(y, 0), 18))
    return Prop(picture)


def torch() -> Prop:
    """A flame on a bracket, in its own light."""
    picture = blank(72, 72)
    for radius, alpha in ((36, 10), (28, 20), (20, 32), (12, 50), (6, 84)):
        picture[oval(picture, 36, 36, radius)] = (255, 190, 96, alpha)
    flame = "..r.. .rr.. .ryr. rywyr .ryr. kbbbk .kbk. ..k.."
    paste(picture, sketch(flame, letters("rb", "ff8a3c 96603a")), 34, 32)
    return Prop(picture)


def painting(sky: str, land: str) -> Prop:
    """A landscape in a gilt frame."""
    scene = "yyyyyyyyyyyyyy yaaaaaaaawwaaY yaaabaaaawwaaY yaabbbaaaaaaaY ybbbbbbabbbabY ybbbbbbbbbbbbY"
    return Prop(sketch(scene + " " + "Y" * 14, letters("ab", f"{sky} {land}")))


def draw_props() -> dict[str, Prop]:
    """Every prop, by name."""
    return {
        "column": column(),
        "tree": tree(17, LEAVES),
        "cherry": tree(15, BLOSSOM),
        "bush": tree(8, LEAVES),
        "fountain": fountain(),
        "showcase": showcase(),
        "log": log(),
        "tomb": tomb(),
        "stall": stall(),
        "box": Prop(crate(), (2, 2, 14, 14)),
        "gold": gold(),
        "torch": torch(),
        "dawn": painting("ff9f7a", "7a3f6b"),
        "noon": painting("7fc8f0", "3f9158"),
        "jewel": Prop(gem()[:, -16:]),
    }
