"""Log: collects what loading finds, and words it as a Report with its warnings."""

from __future__ import annotations

import reprlib
from collections import Counter
from collections.abc import Iterable
from typing import Literal, TypeAlias

from ..errors import MapError
from ..report import Finding, Report, Role
from .marks import Meaning
from .model import Layer, Tile, TmxObject
from .properties import EnumNumber
from .rules import LayerRules, Mark, layer_names

Unit: TypeAlias = Literal["cell", "object"]
_CURE = "Name those that block with block=[...], and the others with ignore=[...]"


def refuse_if_missing(tile: Tile) -> None:
    """A tile that the tilesets lack may be art, but cannot block, since its shape is unknown."""
    if tile.missing_gid:
        raise MapError(f"{_missing(tile)}; restore the tile, or erase it from the map")


class Log:
    """The findings, notes and doubts of one map."""

    def __init__(self, all_rules: list[LayerRules]) -> None:
        self.notes: list[str] = []
        self._all_rules = all_rules
        self._counts: Counter[tuple[Role, str, Unit, str]] = Counter()
        #: What does not block by some mark, although it has collision shapes or is on a layer of walls.
        self._exempt: Counter[tuple[str, Unit, str]] = Counter()
        self._blocking: Counter[Layer] = Counter()
        self._doubtful: list[Layer] = []
        self._missing: dict[Layer, str] = {}
        self._warnings: list[str] = []
        self._has_marks = False

    def count(self, role: Role, layer: str, unit: Unit, reason: str, count: int = 1) -> None:
        self._counts[role, layer, unit, reason] += count

    def marked(self, rules: LayerRules, mark: Mark, unit: Unit, count: int, has_shapes: bool) -> None:
        """Records some cells or objects that a mark decided, and whether any has collision shapes."""
        if mark.blocks:
            self._has_marks = True
            self.count("blocks", rules.layer.name, unit, mark.reason, count)
            if count:
                self._blocking[rules.layer] += count
        elif count and (has_shapes or _says_walls(rules)):
            self._exempt[rules.layer.name, unit, mark.reason] += count

    def blocks(self, layer: Layer | None = None) -> bool:
        """Whether anything on the layer blocks so far, or on any layer."""
        return layer in self._blocking if layer else bool(self._blocking)

    def blocking_count(self, layer: Layer) -> int:
        """How many of the layer's cells or objects block so far."""
        return self._blocking[layer]

    def doubt(self, layer: Layer) -> None:
        """Records a layer with content that does not block, but might be meant to."""
        self._doubtful.append(layer)

    def note_if_missing(self, layer: Layer, tile: Tile, obj: TmxObject | None = None) -> None:
        if tile.missing_gid:
            self._missing.setdefault(layer, f"{layer}: {f'{obj}: ' if obj else ''}{_missing(tile)}")

    def check_marks(self, layers: list[Layer], is_chosen: bool) -> None:
        """Refuses a map with no marks at all, and words the warnings. `is_chosen`: the caller named layers."""
        unchosen = [rules for rules in self._all_rules if not rules.chosen]
        unclear = [_unclear(rules) for rules in unchosen if rules.unclear]
        has_floor = any(rules.is_floor for rules in self._all_rules)
        if not (self._has_marks or has_floor or unclear or is_chosen or any(map(_says_walls, unchosen))):
            raise MapError(
                next(iter(self._missing.values()), None)  # The marks may have been on the missing tiles.
                or 'nothing in it is marked as blocking. Name a layer "Collision", or name the layers '
                f"that block with block=[...] or collision=[...]; its layers are: {layer_names(layers)}"
            )
        self._warnings += unclear
        if not (self._blocking or has_floor):
            if (unsettled := self._open_layers(unchosen)) or not is_chosen:
                self._warnings.append(
                    f"nothing in it blocks. The layers that have content are: {layer_names(unsettled)}. {_CURE}"
                )
        elif self._doubtful:
            self._warnings.append(
                f"these layers block in many games, but here no mark says so: {layer_names(self._doubtful)}. {_CURE}"
            )

    def report(self) -> Report:
        for rules in self._all_rules:
            layer = rules.layer
            if rules.mark and rules.mark.blocks and layer.kind != "group" and not self.blocks(layer):
                self.count(
                    "blocks", layer.name, "cell" if layer.kind == "tiles" else "object", rules.mark.reason, 0
                )
        exempt = [
            str(Finding("blocks", layer, count, unit, f"not blocking {reason}"))
            for (layer, unit, reason), count in self._exempt.items()
        ]
        missing = [f"{message}, so it is left blank" for message in self._missing.values()]
        return Report(
            tuple(
                Finding(role, layer, count, unit, why)
                for (role, layer, unit, why), count in self._counts.items()
            ),
            tuple(dict.fromkeys(exempt + missing + self.notes)),
            tuple(dict.fromkeys(layer.name for layer in self._open_layers(self._all_rules))),
            tuple(self._warnings),
        )

    def _open_layers(self, among: Iterable[LayerRules]) -> list[Layer]:
        layers = (rules.layer for rules in among)
        return [layer for layer in layers if (layer.tiles or layer.objects) and not self.blocks(layer)]


def _says_walls(rules: LayerRules) -> bool:
    return rules.mark.blocks if rules.mark else rules.hint is Meaning.WALLS


def _missing(tile: Tile) -> str:
    return f"it uses tile {tile.missing_gid} (a gid), which is in none of the tilesets"


def _unclear(rules: LayerRules) -> str:
    values = [reading.value for reading in rules.unclear.values()]
    shown = [(value.label or int(value)) if isinstance(value, EnumNumber) else value for value in values]
    listed = ", ".join(
        f"{name}={reprlib.repr(value)}" for name, value in zip(rules.unclear, shown, strict=True)
    )
    lacks_project = any(isinstance(value, EnumNumber) and value.label is None for value in values)
    cure = (
        "Put the .tiled-project with its enum in the map's folder or above"
        if lacks_project
        else "Set true or false"
    )
    return (
        f"{rules.layer}: {listed} is neither true nor false, so it is not used as a mark. "
        f"{cure}, or name the layer or the class with block=[...] or ignore=[...]"
    )
