"""Decides about the content that no mark decides, from its layer's name and from how much the marks cover."""

from __future__ import annotations

from . import marks
from .coverage import Share
from .log import Log
from .marks import Meaning
from .model import TmxObject
from .rules import LayerRules, Mark

#: A layer is art if the marks cover this share of its area. In public games they cover 28% or more of the
#: wall layers that are art, and 5% or less of those that block.
COVERED = 0.2
#: Scenery is also art if the marks touch this share of its cells or objects, as they do at a tree's trunk.
TOUCHED = 0.5
#: A layer of "Objects" is in doubt from this many unnamed tile objects that no mark touches.
MANY_OBJECTS = 5


def may_block(rules: LayerRules, obj: TmxObject | None) -> bool:
    """Whether the layer's name suggests that an unmarked object on it blocks, or with None, a cell."""
    if rules.hint is Meaning.OBJECTS:
        return obj is not None and obj.tile is not None and not has_other_use(obj)
    return rules.hint in (Meaning.WALLS, Meaning.SCENERY)


def needs_measuring(rules: LayerRules, log: Log) -> bool:
    """Scenery of which some part is marked as blocking is not in doubt: its author has said what blocks."""
    return rules.hint is Meaning.WALLS or not log.blocks(rules.layer)


def has_other_use(obj: TmxObject) -> bool:
    """Whether the object has a class or a name, other than one such as "rock", by which a game could find it."""
    label = obj.class_name or obj.name
    return bool(label) and marks.name_meaning(label) is not Meaning.SCENERY


def is_mixed_layer(walls: list[TmxObject], others: int) -> bool:
    """Whether a layer marks its walls one by one, so that its `others` named objects are not walls."""
    labels = (label for wall in walls for label in (wall.class_name, wall.name))
    return len(walls) > others or any(marks.name_meaning(label) is Meaning.BLOCKS for label in labels)


def decide(rules: LayerRules, share: Share, object_count: int, log: Log) -> Mark | None:
    """The mark by which a layer's unmarked content blocks, or None. A doubt goes into the log."""
    if rules.hint is not Meaning.WALLS:
        if rules.hint is Meaning.OBJECTS:
            is_open = round(object_count * (1 - share.of_items)) >= MANY_OBJECTS
        else:
            is_open = share.of_area < COVERED and share.of_items < TOUCHED
        if is_open:
            log.doubt(rules.layer)
    elif share.of_area >= COVERED:
        if 0 < log.blocking_count(rules.layer) < object_count:
            log.doubt(rules.layer)
        log.notes.append(
            f"{rules.layer}: what has no mark of its own does not block, "
            f"as other marks cover about {share.of_area:.0%} of the layer"
        )
    elif share.fills_map and log.blocks():
        log.doubt(rules.layer)
    else:
        holder = rules.named_after
        return Mark(True, "by its name" if holder is rules.layer else f"by the name of {holder}")
    return None
