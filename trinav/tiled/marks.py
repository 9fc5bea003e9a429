"""The table of marks: the words by which a map says what blocks. docs/maps.md has the same table.

The functions here say what one name, class or set of properties means. `rules` says which of them wins.
"""

from __future__ import annotations

import functools
import itertools
import re
import unicodedata
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from .properties import EnumNumber, NoFlags, ObjectId, Unset

TABLE = {
    # Words in names and classes. Each also counts in the plural.
    "Collision": "collision collider collide collidable collideable blocked blocking impassable unpassable "
    "unwalkable colision colisao colisoes kollision",
    "Wall": "wall obstacle fence barrier blocker solid mur muro pared parede obstaculo",
    "Border": "border boundary",
    "Scenery": "tree forest bush hedge water lake river pond sea ocean lava rock stone boulder cliff hill "
    "mountain pit hole house building tower structure furniture crate barrel chest pillar statue",
    "Solid scenery": "block platform",
    "Not scenery": "top grass",
    "Objects": "object prop",
    "Art": "art decor deco decoration decorative decal detail shadow light lighting overlay overhead above "
    "background bg roof canopy floor ground path rug carpet",
    "Sensor": "sensor trigger camera",
    "Sensor shape": "interact interaction hurtbox attack detection",
    "Actor": "player hero enemy npc mob monster boss guard actor character creature villager animal "
    "zombie slime goblin orc skeleton ghost",
    "Pickup": "coin gem jewel key heart star potion fruit ammo medkit money loot pickup powerup collectable "
    "collectible",
    "Items": "item",
    "Variant": "red green blue yellow gold silver bronze big small",
    "Side": "top bottom left right up down north south east west side corner",
    "Not": "no non not without",
    "Filler": "layer tile line shape area zone box hitbox spawn start",
    # Whole names of layers.
    "Floor": "navmesh walkable",
    # Whole names of properties, with or without "is", "has" or "can" in front.
    "Blocks if true": "collides collide collidable collideable collision collisions collider ge_collide solid "
    "blocked block blocks blocking blocker blocks_movement wall obstacle impassable unpassable unwalkable "
    "non_walkable not_walkable",
    "Blocks if false": "walkable walk passable traversable no_collision no_collide",
    "Sensor if true": "sensor trigger",
    "Like a mark": "one_way enter_from exit_from collision_type body_type",
    "Kind": "type kind class category",
    # Values of properties.
    "True": "true yes y on 1",
    "False": "false no n off none 0",
    "Always blocks": "solid blocked block blocking wall obstacle impassable unwalkable full",
    "Never blocks": "open free empty passable walkable sensor trigger",
}


class Meaning(Enum):
    """What a name or a class says about the thing that has it."""

    BLOCKS = auto()
    #: A layer that blocks unless other marks cover it.
    WALLS = auto()
    #: A layer that blocks in some games and not in others.
    SCENERY = auto()
    #: A layer whose unnamed tile objects are scenery.
    OBJECTS = auto()
    #: A layer of pictures, even in a group of walls.
    ART = auto()
    #: It says that it does not block.
    OPEN = auto()
    #: It moves, so its hitbox is not a wall.
    ACTOR = auto()
    #: It is picked up, so its tile's shapes are not walls.
    PICKUP = auto()
    #: A layer of things to pick up in most games, and of furniture in some.
    ITEMS = auto()
    #: It only detects what enters it.
    SENSOR = auto()


class Reading(NamedTuple):
    """A property that is a mark. `blocks` is None where its value is neither true nor false."""

    name: str
    value: Any
    blocks: bool | None
    is_sensor: bool = False


def _whole(row: str) -> frozenset[str]:
    return frozenset(TABLE[row].replace("_", "").split())


def _with_plurals(row: str) -> frozenset[str]:
    return frozenset(
        form for word in _whole(row) for form in (word, f"{word}s", f"{word}es", re.sub("y$", "ies", word))
    )


_COLLISION, _WALL, _BORDER = map(_with_plurals, ("Collision", "Wall", "Border"))
_SCENERY, _OBJECTS, _ART = map(_with_plurals, ("Scenery", "Objects", "Art"))
_SENSOR, _ACTOR, _FILLER = map(_with_plurals, ("Sensor", "Actor", "Filler"))
_NOT, _TRUE, _FALSE = map(_whole, ("Not", "True", "False"))
_ALWAYS, _NEVER, _SENSOR_PROPERTIES = map(_whole, ("Always blocks", "Never blocks", "Sensor if true"))
_SENSOR_SHAPE, _NOT_SCENERY = map(_with_plurals, ("Sensor shape", "Not scenery"))
_SOLID_SCENERY, _PICKUP, _ITEMS, _SIDE = map(_with_plurals, ("Solid scenery", "Pickup", "Items", "Side"))
_VARIANT, _LIKE_A_MARK, _KIND = map(_whole, ("Variant", "Like a mark", "Kind"))
_SCENERY |= _SOLID_SCENERY
FLOOR_NAMES = _whole("Floor")
#: With other words, these make a property look like a mark, unless it is about what does not walk.
_STOPS, _LETS_PASS = _COLLISION | {"solid", "block", "blocks"}, frozenset(("walkable", "passable"))
_HAS_HITBOX = _ITEMS | {"pickup", "collectable", "collectible", "npc", "enemy", "mob", "monster"}
_NOT_BODIES = frozenset(
    ("sight", "view", "vision", "los", "light", "sound", "bullet", "bullets", "projectile", "projectiles")
)
_BLOCKING = _COLLISION | _WALL
_KNOWN = _BLOCKING | _BORDER | _SCENERY | _OBJECTS | _ART | _SENSOR | _ACTOR | _FILLER | _NOT
#: The value at which each property blocks.
_BLOCKS_AT = dict.fromkeys(_whole("Blocks if true"), True) | dict.fromkeys(_whole("Blocks if false"), False)
_LONGEST_WORD = max(map(len, _KNOWN))
_remembered = functools.lru_cache(4096)


@_remembered
def layer_meaning(name: str) -> Meaning | None:
    """What the name of a layer or group says."""
    said = words(name)
    found = set(said)
    says_walls = found & (_BLOCKING | _BORDER)
    if found & _SENSOR:
        return Meaning.SCENERY if says_walls else Meaning.SENSOR
    if found & _ACTOR and found <= _ACTOR | _OBJECTS:
        return Meaning.ACTOR
    if found & (_PICKUP | _ITEMS) and found <= _PICKUP | _ITEMS | _VARIANT | _OBJECTS | {"and"}:
        return Meaning.PICKUP if found & _PICKUP else Meaning.ITEMS
    if _is_negated(said):
        return Meaning.OPEN
    if found & _COLLISION or said == ("solid",):
        return Meaning.BLOCKS
    if found & _ART:  # "Wall shadows" are art, but "Floor and walls" may be either.
        return Meaning.SCENERY if says_walls and (said[-1] not in _ART or "and" in found) else Meaning.ART
    if says_walls:
        return Meaning.WALLS
    if found & _SCENERY:
        return Meaning.ART if found & _NOT_SCENERY else Meaning.SCENERY
    return Meaning.OBJECTS if found & _OBJECTS else None


@_remembered
def class_meaning(class_name: str) -> Meaning | None:
    """What a class says. Its last word decides: a "StoneWall" is a wall, and a "WallTorch" is not."""
    said = words(class_name)
    if not said:
        return None
    if _is_negated(said):
        return Meaning.OPEN
    if said[-1] in _SENSOR:
        return Meaning.SENSOR
    if said[-1] in _ACTOR:
        return Meaning.ACTOR
    if said[-1] in _BLOCKING:
        return None if _SENSOR.intersection(said) else Meaning.BLOCKS
    if said[-1] in _SCENERY:
        return Meaning.SCENERY
    return Meaning.ACTOR if said[0] in ("enemy", "npc", "mob") else None  # such as "enemy_bat"


@_remembered
def name_meaning(name: str) -> Meaning | None:
    """What an object's name says. Names are free text, so only a name of one word blocks."""
    meaning = class_meaning(name)
    return Meaning.SCENERY if meaning is Meaning.BLOCKS and len(words(name)) > 1 else meaning


@_remembered
def is_pickup(label: str, is_image: bool = False) -> bool:
    """Whether a name or class, or the name of an image, is that of a thing to pick up: "HealthPotion", "gem_red"."""
    said = [word for word in words(label) if word not in _VARIANT]
    if not said or not _SCENERY.isdisjoint(said) or not _BLOCKING.isdisjoint(said):  # such as "tree_fruit"
        return False
    return said[-1] in _PICKUP or (said[-1] in _ITEMS and not is_image)


def is_border(name: str) -> bool:
    """Whether a layer's name is that of the map's edge, which may be wide, and is never a backdrop."""
    return not _BORDER.isdisjoint(words(name))


def is_solid_scenery(name: str) -> bool:
    """Whether a layer's name is that of things which have no part that can be walked behind, as a tree has."""
    return not _SOLID_SCENERY.isdisjoint(words(name))


@_remembered
def is_like_a_wall(class_name: str) -> bool:
    """Whether a class that is no mark looks like one: "breakable_block", "SolidRock", "wall_left"."""
    said = words(class_name)
    if not said or class_meaning(class_name) not in (None, Meaning.SCENERY) or _SENSOR.intersection(said):
        return False
    found = set(said)
    return (
        said[-1] == "block"
        or bool(found & (_STOPS - _SOLID_SCENERY))
        or (bool(found & _WALL) and found <= _WALL | _SIDE)
    )


def like_a_mark(properties: Mapping[str, Any]) -> str | None:
    """The name of a property that is no mark, but seems to say that something blocks, as from one side."""
    for name, value in properties.items():
        key, is_true = _property_key(name), truth(value)
        if key in _KIND:
            is_like = isinstance(value, str) and class_meaning(value) is Meaning.BLOCKS
        elif key in _LIKE_A_MARK:
            is_like = _is_set(value)
        else:
            is_like = is_true is not None and is_true is _seems_to_block_at(name)
        if is_like:
            return name
    return None


def like_a_hitbox(properties: Mapping[str, Any]) -> str | None:
    """The name of a property, such as "itemData", which suggests that an object moves or is picked up."""
    return next((name for name, value in properties.items() if _is_for_hitbox(name) and _is_set(value)), None)


def kind_of(properties: Mapping[str, Any]) -> str:
    """The value of a property such as "type", which many games use in place of a class."""
    found = (value for name, value in properties.items() if _property_key(name) in _KIND)
    return next((value for value in found if isinstance(value, str)), "")


def says_walkable(properties: Mapping[str, Any]) -> bool:
    """Whether a property such as "walkable" is true."""
    return any(
        _BLOCKS_AT.get(_property_key(name)) is False and truth(value) for name, value in properties.items()
    )


def read_sight(properties: Mapping[str, Any]) -> Reading | None:
    """The property `blocks_sight`, or that member of a class property."""
    for name, value in properties.items():
        if isinstance(value, dict):
            if member := read_sight(value):
                return member
        elif _property_key(name) == "blockssight" and not isinstance(value, Unset):
            return Reading(name, value, truth(value))
    return None


def applies(name: str, value: Any) -> bool:
    """Whether a property that is named as a mark holds: it is set, or for one such as "passable_north", false."""
    return truth(value) is False if _seems_to_block_at(name) is False else _is_set(value)


def _is_set(value: Any) -> bool:
    """Whether a property has a value, other than a false one."""
    return not isinstance(value, Unset) and truth(value) is not False


def is_sensor_shape(name: str) -> bool:
    """Whether this name or class makes one of a tile's collision shapes a sensor."""
    return not _SENSOR_SHAPE.isdisjoint(words(name))


def read_marks(properties: Mapping[str, Any], prefix: str = "") -> Iterator[Reading]:
    """The properties that are marks, and the members of class properties that are."""
    for name, value in properties.items():
        key = _property_key(name)
        if isinstance(value, dict) and (members := list(read_marks(value, f"{prefix}{name}."))):
            yield from members
        elif key in _BLOCKS_AT and not isinstance(value, ObjectId | Unset):
            yield Reading(prefix + name, value, _value_blocks(value, _BLOCKS_AT[key]))
        elif key in _SENSOR_PROPERTIES and truth(value):
            yield Reading(prefix + name, value, False, is_sensor=True)


def truth(value: Any) -> bool | None:
    """Whether a value is true or false, as people type those. A property with no value is a flag that is set."""
    text = _text(value)
    return True if text == "" or text in _TRUE else False if text in _FALSE else None


def _value_blocks(value: Any, blocks_at: bool) -> bool | None:
    if (is_true := truth(value)) is not None:
        return is_true is blocks_at
    flags = {flag.strip() for flag in (_text(value) or "").split(",")}
    return True if flags & _ALWAYS else False if flags <= _NEVER else None


def _text(value: Any) -> str | None:
    if isinstance(value, Unset):
        return None
    if isinstance(value, EnumNumber | NoFlags):
        value = value.label
    if type(value) in (int, float):
        return {0: "0", 1: "1"}.get(value)
    return str(value).strip().casefold() if isinstance(value, str | bool) else None


@_remembered
def _property_key(name: str) -> str:
    return re.sub(r"^(is|has|can)|[\W_]", "", name.strip().casefold())


@_remembered
def _seems_to_block_at(name: str) -> bool | None:
    """The value at which a property that is no mark seems to block: true, for "ge_collide_down"."""
    said = words(name)
    found = set(said)
    if _property_key(name) in _BLOCKS_AT or found & (_NOT_BODIES | _SENSOR | _NOT) or said[:1] == ("on",):
        return None
    if found & _STOPS or (found & _WALL and found & _SIDE):
        return True
    return False if found & _LETS_PASS else None


@_remembered
def _is_for_hitbox(name: str) -> bool:
    return not _HAS_HITBOX.isdisjoint(words(name)[:1])


def _is_negated(said: tuple[str, ...]) -> bool:
    return any(a in _NOT and b in _BLOCKING for a, b in itertools.pairwise(said))


@_remembered
def words(name: str) -> tuple[str, ...]:
    """The words of a name in lower case, without accents, numbers and fillers: "HouseWalls_2" has two."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    said: list[str] = []
    for run in re.findall(r"[^\W\d_]+", letters):
        spaced = (
            run if run.casefold() in _KNOWN else re.sub(r"(?<=[a-z])(?=[A-Z])|(?=[A-Z][a-z]{2})", " ", run)
        )
        said += (part for word in spaced.casefold().split() for part in _split_compound(word))
    return tuple(word for word in said if word not in _FILLER)


def _split_compound(word: str) -> tuple[str, ...]:
    """Two known words that are written as one, such as "housewalls"."""
    if word not in _KNOWN:
        for cut in range(2, min(len(word), _LONGEST_WORD + 1)):
            if word[:cut] in _KNOWN and word[cut:] in _KNOWN:
                return word[:cut], word[cut:]
    return (word,)
