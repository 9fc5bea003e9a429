"""The words by which a side view marks its ground, platforms, ladders and hazards. The manual has the same table."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Mapping
from enum import Enum, auto
from typing import Any

from . import marks
from .marks import Meaning
from .terrain import as_amount

TABLE = {
    # Words in names and classes. Each also counts in the plural.
    "Ground": "ground terrain block floor brick slope land",
    "Platform": "platform ledge",
    "One-way": "oneway semisolid jumpthrough jumpthru passthrough dropthrough",
    "Ladder": "ladder climbable climb vine rope leiter echelle escalera escada",
    "Hazard": "hazard spike lava acid saw thorn trap danger damage hurt death deadly lethal kill killzone "
    "donttouch",
    "Left out": "moving dynamic",
    "Backdrop": "background bg back backdrop sky parallax",
    "Decoration": "foreground fg fore front art decor deco decoration decorative detail shadow cloud water "
    "tree bush plant",
}


class Kind(Enum):
    """What something is in a side view."""

    GROUND = auto()
    #: Solid where nothing else is, and otherwise one-way.
    PLATFORM = auto()
    ONE_WAY = auto()
    LADDER = auto()
    HAZARD = auto()
    #: It moves, which no path can rely on.
    LEFT_OUT = auto()
    BACKDROP = auto()
    DECORATION = auto()


#: Where a name has words of several rows, the first of these wins: "Lava background", "Moving platforms".
_ROWS = {
    "Backdrop": Kind.BACKDROP,
    "Left out": Kind.LEFT_OUT,
    "Hazard": Kind.HAZARD,
    "Ladder": Kind.LADDER,
    "One-way": Kind.ONE_WAY,
    "Decoration": Kind.DECORATION,
    "Platform": Kind.PLATFORM,
    "Ground": Kind.GROUND,
}
_KINDS = {word + end: kind for row, kind in _ROWS.items() for word in TABLE[row].split() for end in ("", "s")}
#: These say what a thing is even where it is also marked as solid, as a ladder's top often is.
DEFINITE = (Kind.LEFT_OUT, Kind.HAZARD, Kind.LADDER, Kind.ONE_WAY)
#: Words that may follow the one that says what a thing is: "ladder_top", "spikes_small".
_TRAILING = frozenset(f"{marks.TABLE['Side']} {marks.TABLE['Variant']} mid middle".split())
_NOT_PLACES = (Meaning.ACTOR, Meaning.PICKUP, Meaning.ITEMS)


@functools.lru_cache(4096)
def layer_kind(name: str) -> Kind | None:
    """What the name of a layer or group says."""
    found = {_KINDS.get(word) for word in _words(name)}
    if marks.layer_meaning(name) is Meaning.WALLS:
        # "Solid platforms" are walls.
        found = found - {Kind.PLATFORM} | {Kind.GROUND}
    if Kind.DECORATION in found and _KINDS.get(_words(name)[-1]) is Kind.DECORATION:
        return Kind.DECORATION
    if Kind.DECORATION in found and found & {Kind.PLATFORM, Kind.GROUND}:  # such as "Cloud platforms"
        found.remove(Kind.DECORATION)
    return next((kind for kind in _ROWS.values() if kind in found), None)


@functools.lru_cache(4096)
def class_kind(class_name: str) -> Kind | None:
    """What a class, or an object's name, says. Its last word decides: a "SpikeSwitch" is no hazard."""
    said = [word for word in _words(class_name) if word not in _TRAILING]
    kind = _KINDS.get(said[-1]) if said else None
    if said and said[-1] in ("collision", "collider", "solid") and len(said) > 1:  # "one_way_collision"
        kind = _KINDS.get(said[-2])
    if kind in (None, Kind.BACKDROP, Kind.DECORATION) or marks.class_meaning(class_name) is Meaning.ACTOR:
        return None
    found = {_KINDS.get(word) for word in said}
    return next((each for each in DEFINITE if each in found), kind)


def property_kind(properties: Mapping[str, Any]) -> tuple[Kind, str] | None:
    """What a true property such as `climbable` says, or one such as `type=ladder`; and the property's name."""
    found: dict[Kind, str] = {}
    for name, value in properties.items():
        if isinstance(value, dict):
            if member := property_kind(value):
                found[member[0]] = f"{name}.{member[1]}"
        elif kind := class_kind(marks.kind_of({name: value})) or (
            _flag_kind(name) if _is_on(value) else None
        ):
            found[kind] = name
    order = (Kind.HAZARD, Kind.LADDER, Kind.LEFT_OUT, Kind.ONE_WAY, Kind.PLATFORM, Kind.GROUND)
    return next(((kind, found[kind]) for kind in order if kind in found), None)


def holds_places(layer_name: str) -> bool:
    """Whether a layer's objects may be parts of the level. An enemy's or a sword's `damage` is no hazard."""
    return marks.layer_meaning(layer_name) not in _NOT_PLACES


def _is_on(value: Any) -> bool:
    return bool(marks.truth(value)) or as_amount(value) > 0


@functools.lru_cache(4096)
def _flag_kind(name: str) -> Kind | None:
    said = [word for word in _words(name) if word not in ("is", "can", "horizontal", "vertical")]
    kind = _KINDS.get(said[0]) if len(said) == 1 else None
    return kind if kind in (*DEFINITE, Kind.PLATFORM) else None


def _words(name: str) -> list[str]:
    """Words that are one in the table are joined: "one way", "Don't Touch"."""
    said = list(marks.words(name.replace("'", "").replace("\N{RIGHT SINGLE QUOTATION MARK}", "")))
    for at, (first, second) in reversed(list(enumerate(itertools.pairwise(said)))):
        if first + second in _KINDS:
            said[at : at + 2] = [first + second]
    return said
