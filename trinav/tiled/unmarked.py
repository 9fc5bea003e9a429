"""Decides about the content that no mark decides, from its names and from how much the marks cover.

Where those leave a doubt, it goes into the log, and becomes a warning.
"""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from . import marks
from .cells import Cells
from .choices import Mark
from .coverage import Coverage, Share
from .limits import place
from .log import Log
from .marks import Meaning
from .model import Document, Tile, TmxObject
from .rules import BY_SHAPES, LayerRules
from .shaping import Placed, Shaper

#: A layer is art if the marks cover this share of its area. In public games they cover 28% or more of the
#: wall layers that are art, and 5% or less of those that block.
COVERED = 0.2
#: Scenery is also art if the marks touch this share of its cells or objects, as they do at a tree's trunk.
TOUCHED = 0.5
#: Unnamed tile objects on a layer of "Objects", or things of a class such as "tree", are in doubt from this many.
MANY_OBJECTS = 5
#: Shares of the map. Marks on less than the first are a few props, and not the map's walls. Less than the second
#: may be the tops of walls, which one walks behind. The third is more than a fence beside the walls would take.
_SOME, _MUCH, _VERY_MUCH = 0.05, 0.1, 0.3
#: Fewer tiles that say they are walkable are a bridge or a gate, and not the map's floor.
_FLOOR_CELLS = 16


class _Content(NamedTuple):
    """Some kinds of cell, or some objects, of one layer."""

    rules: LayerRules
    kinds: list[int]
    objects: list[Placed]
    #: The objects whose cover decides for these.
    measured: list[Placed]


class _Sign(NamedTuple):
    """A class, name or property that is no mark, but suggests a wall."""

    what: str
    name: str
    #: Whether it looks like a mark, and not just like scenery.
    is_strong: bool


class Decision(NamedTuple):
    """Content that blocks by its layer's name."""

    rules: LayerRules
    kinds: list[int]
    objects: list[Placed]
    mark: Mark


class Unmarked:
    """Gathers one map's unmarked content, layer by layer."""

    def __init__(self, document: Document, shaper: Shaper, log: Log) -> None:
        self._document, self._shaper, self._log = document, shaper, log
        #: On layers whose names suggest walls.
        self._named: list[_Content] = []
        self._signs: list[tuple[_Sign, _Content]] = []
        self._hitboxes: dict[str, None] = {}
        self._walkable: dict[LayerRules, int] = {}

    def add_cells(self, rules: LayerRules, cells: Cells, kinds: list[int]) -> None:
        """Takes the kinds of a layer's cells that have no mark and are not terrain."""
        if not rules.is_guessed:
            return
        tiles = rules.layer.tiles
        if kinds and rules.hint in (Meaning.WALLS, Meaning.SCENERY):
            self._named.append(_Content(rules, kinds, [], []))
        by_sign: defaultdict[_Sign, list[int]] = defaultdict(list)
        for kind in kinds:
            if sign := _sign(rules, tiles[kind].tile):
                by_sign[sign].append(kind)
        self._signs += [(sign, _Content(rules, each, [], [])) for sign, each in by_sign.items()]
        if walkable := [kind for kind, (tile, _) in tiles.items() if marks.says_walkable(tile.properties)]:
            self._walkable[rules] = int(cells.counts[walkable].sum())

    def add_objects(self, rules: LayerRules, everything: list[Placed], unmarked: list[Placed]) -> None:
        """Takes a layer's objects, and those of them that could block, but have no mark and are not terrain."""
        if not (rules.is_guessed and unmarked):
            return
        by_use: defaultdict[bool, list[Placed]] = defaultdict(list)
        by_sign: defaultdict[_Sign, list[Placed]] = defaultdict(list)
        for placed in unmarked:
            if _may_block(rules, placed.obj):
                by_use[_has_other_use(placed.obj)].append(placed)
            if sign := _sign(rules, placed.obj):
                by_sign[sign].append(placed)
            elif marks.words(placed.obj.name) == ("door",) and not placed.obj.class_name:
                self._log.notes.append(
                    f'{rules.layer}: what is named "door" closes nothing without the class door'
                )
        self._signs += [(sign, _Content(rules, [], each, each)) for sign, each in by_sign.items()]
        walls = [placed.obj for placed in everything if placed.blocks]
        for has_other_use, objects in by_use.items():
            # Among walls that are marked one by one, a pickup is not a wall, but an unnamed shape is.
            is_mixed = has_other_use and _is_mixed_layer(walls, len(objects))
            measured = [placed for placed in everything if placed.has_extent] if is_mixed else objects
            self._named.append(_Content(rules, [], objects, measured))
        if (
            rules.hint in (None, Meaning.OBJECTS)
            and not walls
            and any(_is_picture(each.obj) for each in unmarked)
        ):
            self._log.pictures.append(rules.layer)

    def check_hitbox(self, rules: LayerRules, obj: TmxObject, mark: Mark) -> None:
        """Doubts a blocking object of which only a property tells that it may be a thing to pick up, or an actor."""
        is_unlabelled = mark is BY_SHAPES and rules.is_guessed and not (obj.name or obj.class_name)
        if (
            is_unlabelled
            and rules.hint in (None, Meaning.OBJECTS)
            and (name := marks.like_a_hitbox(obj.properties))
        ):
            self._hitboxes.setdefault(f'"{name}" on {rules.layer}')

    def decide(self, coverage: Coverage) -> list[Decision]:
        """All are measured before any blocks, so that two layers of walls do not cover each other."""
        decisions = []
        for content in self._named:
            rules = content.rules
            is_partly_marked = self._log.blocks(rules.layer)
            if rules.hint is Meaning.WALLS and (mark := self._decide_walls(coverage, content)):
                decisions.append(Decision(rules, content.kinds, content.objects, mark))
            elif is_partly_marked:
                self._check_partly_marked(coverage, content)
            elif rules.hint is not Meaning.WALLS:
                share = self._share(coverage, content)
                if rules.hint is Meaning.OBJECTS:
                    is_open = round(len(content.objects) * (1 - share.of_items)) >= MANY_OBJECTS
                else:
                    is_open = _is_uncovered(share)
                if is_open:
                    self._log.doubt(rules.layer)
        return decisions

    def check_the_rest(self, get_coverage: Callable[[], Coverage]) -> None:
        """Once all the walls are known, doubts what is still open and suggests a wall."""
        coverage = functools.cache(get_coverage)
        for sign, content in self._signs:
            layer = content.rules.layer
            if not self._log.is_doubted(layer):
                share = self._own_share(coverage(), content)
                text = f'the {sign.what} "{sign.name}" on {layer}'
                count = layer.cells.counts[content.kinds].sum() if layer.cells else len(content.objects)
                if share.of_items < 1 if sign.is_strong else _is_uncovered(share) and count >= MANY_OBJECTS:
                    self._log.doubt_sign(text)
                elif _is_uncovered(share):
                    self._log.notes.append(f"{text} blocks in many games, but here no mark says so")
        if self._hitboxes:
            self._log.warn(
                "objects with these properties block by their tiles' shapes, but may move or be picked up: "
                f"{', '.join(self._hitboxes)}. Name each property or its layer with block=[...] or ignore=[...]"
            )
        self._check_walkable_tiles()

    def _check_walkable_tiles(self) -> None:
        """A map that marks its floor, and not its walls, may mean that all the rest blocks."""
        size, walkable = self._document.region.size, sum(self._walkable.values())
        unsaid = size - walkable - self._log.most_blocking_cells(in_all=True)
        is_floor = walkable >= max(_FLOOR_CELLS, _SOME * size) and not self._log.has_collision_layer()
        if is_floor and unsaid >= _VERY_MUCH * size:
            self._log.warn(
                f"some tiles of {next(iter(self._walkable)).layer} say that they are walkable, but much of the map "
                "says neither that nor the opposite, and is open too. Name the layers of the floor with floor=[...]"
            )

    def _decide_walls(self, coverage: Coverage, content: _Content) -> Mark | None:
        rules, log, share = content.rules, self._log, self._share(coverage, content)
        if share.of_area >= COVERED:
            if 0 < log.blocking_count(rules.layer) < len(content.objects):
                log.doubt(rules.layer)
            log.notes.append(
                f"{rules.layer}: what has no mark of its own does not block, "
                f"as other marks cover about {share.of_area:.0%} of the layer"
            )
            return None
        if share.fills_map and log.blocks():
            log.doubt(rules.layer)
            return None
        taken = self._share_of_map(content) * (1 - share.of_area)
        if (
            taken >= _VERY_MUCH
            and not marks.is_border(rules.named_after.name)
            and (
                log.has_collision_layer()
                or log.most_blocking_cells(besides=rules.layer) >= _SOME * self._document.region.size
            )
        ):
            log.warn(
                f"{rules.layer} blocks about {taken:.0%} of the map by its name alone, although other marks say what "
                "blocks. If it is a backdrop, name it with ignore=[...], and otherwise with block=[...]"
            )
        return Mark(
            True, "by its name" if rules.named_after is rules.layer else f"by the name of {rules.named_after}"
        )

    def _check_partly_marked(self, coverage: Coverage, content: _Content) -> None:
        """Of most scenery, such as a tree, only a part blocks. Of blocks, platforms and walls, all does."""
        rules, layer = content.rules, content.rules.layer
        is_solid = rules.hint is Meaning.SCENERY and marks.is_solid_scenery(rules.named_after.name)
        if not (is_solid or (rules.hint is Meaning.WALLS and self._share_of_map(content) >= _MUCH)):
            return
        if _is_uncovered(self._own_share(coverage, content)) and not self._log.is_doubted(layer):
            self._log.warn(
                f"on {layer}, only what has collision shapes or a mark of its own blocks, and the rest is open. If all "
                'of it blocks, name it with block=[...]; if not, give the layer a false "collides" property'
            )

    def _share(self, coverage: Coverage, content: _Content) -> Share:
        """How much the marks cover of the content, with the rest of its layer where that is of cells."""
        layer = content.rules.layer
        with place(layer):
            if layer.cells:
                return coverage.of_cells(layer.cells, content.kinds, layer.offset)
            return coverage.of_shapes(
                [area for placed in content.measured for area in self._shaper.area(placed)]
            )

    def _own_share(self, coverage: Coverage, content: _Content) -> Share:
        """How much they cover of just the content."""
        layer = content.rules.layer
        if layer.cells:
            return coverage.of_kinds(layer.cells, content.kinds, layer.offset)
        return self._share(coverage, content._replace(measured=content.objects))

    def _share_of_map(self, content: _Content) -> float:
        cells, size = content.rules.layer.cells, max(self._document.region.size, 1)
        if cells:
            return float(cells.counts[content.kinds].sum() / size)
        area = sum(placed.shape.area for placed in content.objects)
        return min(float(area / (self._document.layout.cell.area * size)), 1.0)


def _is_uncovered(share: Share) -> bool:
    return share.of_area < COVERED and share.of_items < TOUCHED


def _sign(rules: LayerRules, item: Tile | TmxObject) -> _Sign | None:
    class_name, layer = item.class_name, rules.layer
    if class_name and marks.is_like_a_wall(class_name):
        return _Sign("class", class_name, True)
    if item.properties and (name := marks.like_a_mark(item.properties)):
        return _Sign("property", name, True)
    if layer.properties and (name := marks.like_a_mark(layer.properties)):
        return _Sign("layer property", name, True)
    if rules.hint not in (None, Meaning.OBJECTS, Meaning.ITEMS):  # The layer's name has had its say.
        return None
    if class_name:
        return (
            _Sign("class", class_name, False) if marks.class_meaning(class_name) is Meaning.SCENERY else None
        )
    # A shape that is named "forest" is more often a region than a wall.
    if isinstance(item, TmxObject) and item.tile and marks.name_meaning(item.name) is Meaning.SCENERY:
        return _Sign("name", item.name, False)
    return None


def _may_block(rules: LayerRules, obj: TmxObject) -> bool:
    """Whether the layer's name suggests that an unmarked object on it blocks."""
    if rules.hint is Meaning.OBJECTS:
        return _is_picture(obj)
    return rules.hint in (Meaning.WALLS, Meaning.SCENERY)


def _is_picture(obj: TmxObject) -> bool:
    return obj.tile is not None and not _has_other_use(obj)


def _has_other_use(obj: TmxObject) -> bool:
    """Whether the object has a class or a name, other than one such as "rock", by which a game could find it."""
    label = obj.class_name or obj.name
    return bool(label) and marks.name_meaning(label) is not Meaning.SCENERY


def _is_mixed_layer(walls: list[TmxObject], others: int) -> bool:
    """Whether a layer marks its walls one by one, so that its `others` named objects are not walls."""
    labels = (label for wall in walls for label in (wall.class_name, wall.name))
    return len(walls) > others or any(marks.name_meaning(label) is Meaning.BLOCKS for label in labels)
