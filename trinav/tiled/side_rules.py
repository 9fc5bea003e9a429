"""The rules for a side view: what is solid by its name, and what is a platform, a ladder or a hazard instead."""

from __future__ import annotations

from typing import NamedTuple

from . import marks
from .choices import Choices, Mark, Use
from .marks import Meaning
from .model import Layer, Properties, Tile, TmxObject
from .rules import LayerRules
from .side_marks import DEFINITE, Kind, class_kind, holds_places, layer_kind, property_kind

_AS_SCENERY = Mark(False, "as background or decoration")


class _Setting(NamedTuple):
    """What the map's other layers mean for each one."""

    has_collision_layer: bool
    #: Whether some layer is solid as a whole, so that tiles elsewhere may be the same ones used as pictures.
    has_solid_layer: bool
    are_platforms_solid: bool


def side_rules(layers: list[Layer], choices: Choices, are_platforms_solid: bool) -> list[LayerRules]:
    """The rules for each of a map's layers."""
    names = [
        holder.name for layer in layers if layer.tiles or layer.objects for holder in layer.with_groups()
    ]
    names = [name for name in names if choices.mark(name) is None and layer_kind(name) not in DEFINITE]
    has_collision = any(marks.layer_meaning(name) is Meaning.BLOCKS for name in names)
    has_ground = any(layer_kind(name) in (Kind.GROUND, Kind.PLATFORM) for name in names)
    setting = _Setting(has_collision, has_collision or has_ground, are_platforms_solid)
    return [SideRules(layer, choices, setting) for layer in layers]


class SideRules(LayerRules):
    """The rules for one layer of a side view."""

    def __init__(self, layer: Layer, choices: Choices, setting: _Setting) -> None:
        super().__init__(layer, choices)
        self._setting = setting
        self._use, holder = self._layer_use()
        kind = self._use and self._use.kind
        self._is_scenery = kind in (Kind.BACKDROP, Kind.DECORATION)
        if self._use and self._is_solid(self._use) and self.is_guessed:
            if setting.has_collision_layer or any(_says_solid(tile) for tile, _ in layer.tiles.values()):
                # It may be only the picture of what those marks make solid.
                self.hint, self.named_after = Meaning.WALLS, holder
            else:
                self.mark, self.hint = Mark(True, self._use.reason), None
        elif kind:
            self.hint = None
            self.mark = None if kind in DEFINITE else self.mark

    def use_of(self, item: Tile | TmxObject) -> Use | None:
        if chosen := self._choices.use_of(item):
            return chosen
        if self._choices.mark_of(item) or (self.chosen and not self.chosen.blocks):
            return None
        mark = super().mark_of(item)
        if self._use and self._use.is_chosen:
            return self._use
        if not self._choices.uses_marks and mark and mark.blocks:
            return None
        if self._use and self._use.kind is Kind.LEFT_OUT:
            return self._use
        own = self._own_use(item)
        if own and own.kind in DEFINITE:
            return own
        use = self._use if self._use and self._use.kind in DEFINITE else own or self._use
        if use is None or self._is_solid(use) or use.kind in (Kind.BACKDROP, Kind.DECORATION):
            return None
        if use.kind in (Kind.PLATFORM, Kind.ONE_WAY) and use is self._use and mark and not mark.blocks:
            return None
        is_said_solid = self.chosen or (use is own and _says_solid(item))
        return None if use.kind is Kind.PLATFORM and is_said_solid else use

    def mark_of(self, item: Tile | TmxObject) -> Mark | None:
        mark = super().mark_of(item)
        if not self._choices.uses_marks or self._choices.mark_of(item):
            return mark
        is_own = isinstance(item, TmxObject) and (not item.tile or any(item.property_sources))
        if self._is_scenery and self._setting.has_solid_layer and not is_own:
            return _AS_SCENERY if mark and mark.blocks else mark
        if mark is None and (own := self._own_use(item)) and self._is_solid(own):
            return Mark(True, own.reason)
        return mark

    def _is_solid(self, use: Use) -> bool:
        return use.kind is Kind.GROUND or (use.kind is Kind.PLATFORM and self._setting.are_platforms_solid)

    def _layer_use(self) -> tuple[Use | None, Layer]:
        """From the layer, or the nearest group that says anything."""
        holders = self.layer.with_groups()
        for holder in holders:
            if chosen := self._choices.use(holder.name, holder.class_name):
                return chosen, holder
            if self._choices.mark(holder.name, holder.class_name):
                return None, holder
        for holder in holders:
            owner, of_group = ("its", "") if holder is self.layer else ("the", f" of {holder}")
            uses = [
                _property_use(holder.properties, owner),
                _word_use(class_kind(holder.class_name), f"by {owner} class"),
                _word_use(layer_kind(holder.name), f"by {owner} name"),
            ]
            found = sorted(filter(None, uses), key=lambda use: use.kind not in DEFINITE)
            mark = self._holder_mark(holder)
            if found and (found[0].kind in DEFINITE or not mark):
                if mark and mark.blocks and not self._choices.uses_marks:
                    break
                return Use(found[0].kind, found[0].reason + of_group), holder
            if mark:
                break
        return None, self.layer

    def _own_use(self, item: Tile | TmxObject) -> Use | None:
        is_object = isinstance(item, TmxObject)
        name = item.name if isinstance(item, TmxObject) else ""
        labels = (item.class_name, name, marks.kind_of(item.properties))
        if any(marks.class_meaning(label) is Meaning.ACTOR or marks.is_pickup(label) for label in labels):
            return None
        if is_object and not holds_places(self.layer.name):
            return None
        tile = item if isinstance(item, Tile) else item.tile and item.tile.tile
        of_shapes = {_use_in(shape, "the tile shape's") for shape in tile.shapes} if tile else set()
        use = _use_in(item, "the" if is_object else "the tile's")
        use = use or (of_shapes.pop() if len(of_shapes) == 1 else None)
        return None if use and self._is_scenery and use.kind not in DEFINITE else use


def _use_in(item: Tile | TmxObject, owner: str) -> Use | None:
    name = item.name if isinstance(item, TmxObject) else ""
    uses = [
        _property_use(item.properties, owner),
        _word_use(class_kind(item.class_name), f'by {owner} class "{item.class_name}"'),
        _word_use(class_kind(name), f'by {owner} name "{name}"'),
    ]
    return min(filter(None, uses), key=lambda use: use.kind not in DEFINITE, default=None)


def _property_use(properties: Properties, owner: str) -> Use | None:
    found = property_kind(properties)
    return found and Use(found[0], f'by {owner} property "{found[1]}"')


def _word_use(kind: Kind | None, reason: str) -> Use | None:
    return kind and Use(kind, reason)


def _says_solid(item: Tile | TmxObject) -> bool:
    """Whether a property or the class says so, and not only its collision shapes."""
    readings = marks.read_marks(item.properties)
    return any(each.blocks for each in readings) or marks.class_meaning(item.class_name) is Meaning.BLOCKS
