"""Log: collects what loading finds, and words it as a Report with its warnings."""

from __future__ import annotations

import reprlib
import textwrap
from collections import Counter
from collections.abc import Iterable
from typing import Literal, TypeAlias

from ..errors import MapError
from ..report import Finding, Report, Role
from .choices import Choices, Mark, layer_names
from .marks import Meaning
from .model import Layer, Tile, TmxObject
from .properties import EnumNumber
from .rules import AS_ITEM, LayerRules

Unit: TypeAlias = Literal["cell", "object"]
_LONGEST_LIST = 600
_CURE = "Name those that block with block=[...], and the others with ignore=[...]"


def refuse_if_missing(tile: Tile) -> None:
    """A tile that the tilesets lack may be art, but cannot block, since its shape is unknown."""
    if tile.missing_gid:
        raise MapError(f"{_missing(tile)}; restore the tile, or erase it from the map")


class Log:
    """The findings, notes and doubts of one map."""

    def __init__(self, all_rules: list[LayerRules], choices: Choices, is_storey: bool) -> None:
        self.notes: list[str] = []
        #: The layers of plain tile objects that block nothing. A warning about other layers lists them too.
        self.pictures: list[Layer] = []
        self._uses_marks = choices.uses_marks
        self._is_chosen = bool(choices.block or choices.ignore or choices.removable)
        self._all_rules = all_rules
        self._counts: Counter[tuple[Role, str, Unit, str]] = Counter()
        #: What does not block by some mark, although it has collision shapes or is on a layer of walls.
        self._exempt: Counter[tuple[str, Unit, str]] = Counter()
        self._blocking: Counter[Layer] = Counter()
        self._doubtful: list[Layer] = []
        self._signs: list[str] = []
        self._missing: dict[Layer, str] = {}
        self._warnings: list[str] = []
        self._has_marks = False
        self._is_storey = is_storey
        self._with_fixtures: set[Layer] = set()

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
            if mark is AS_ITEM:
                self.warn(
                    f"{rules.layer} is taken as things to pick up, so its tiles' collision shapes do not block. "
                    "If they are walls, name it with block=[...], and otherwise with ignore=[...]"
                )

    def fixture(self, role: Role, layer: Layer, unit: Unit, reason: str, count: int) -> None:
        """Records some of a side view's platforms, ladders or hazards."""
        self.count(role, layer.name, unit, reason, count)
        self._with_fixtures.add(layer)

    def blocks(self, layer: Layer | None = None) -> bool:
        """Whether anything on the layer blocks so far, or on any layer."""
        return layer in self._blocking if layer else bool(self._blocking)

    def blocking_count(self, layer: Layer) -> int:
        """How many of the layer's cells or objects block so far."""
        return self._blocking[layer]

    def most_blocking_cells(self, besides: Layer | None = None, in_all: bool = False) -> int:
        """How many cells block so far on the tile layer that has the most, or on all together."""
        counts = [count for layer, count in self._blocking.items() if layer.cells and layer is not besides]
        return sum(counts) if in_all else max(counts, default=0)

    def has_collision_layer(self) -> bool:
        """Whether something blocks so far on a layer that is marked as a whole."""
        return any(rules.mark and rules.mark.blocks and self.blocks(rules.layer) for rules in self._all_rules)

    def says_where_to_walk(self) -> bool:
        """Whether the map has a wall, a platform or a floor of its own."""
        has_platforms = any(role == "platform" for role, *_ in self._counts)
        return (
            self.blocks()
            or self._is_storey
            or has_platforms
            or any(rules.is_floor for rules in self._all_rules)
        )

    def has_marks(self) -> bool:
        """Whether anything says what blocks, even if it is that nothing does."""
        if self._has_marks or self._is_chosen or not self._uses_marks or self.says_where_to_walk():
            return True
        return any(rules.unclear or _says_walls(rules) for rules in self._all_rules)

    def refusal(self, layers: list[Layer], causes: list[str], hint: str | None) -> MapError:
        """The error for a map with no marks. `causes` may tell why it has none."""
        signs = f". No mark is made by {', '.join(self._signs)}" if self._signs else ""
        signs += f". {hint[0].upper()}{hint[1:]}" if hint else ""
        # The marks may have been on what is missing.
        return MapError(
            next(iter([*self._missing.values(), *causes]), None)
            or 'nothing in it is marked as blocking. Name a layer "Collision", or name the layers '
            f"that block with block=[...] or collision=[...]; its layers are: {layer_names(layers)}{signs}"
        )

    def warn(self, message: str) -> None:
        self._warnings.append(message)

    def doubt_sign(self, sign: str) -> None:
        """Records a class, name or property that is no mark, but suggests a wall where there is none."""
        self._signs.append(sign)

    def is_doubted(self, layer: Layer) -> bool:
        return layer in self._doubtful

    def doubt(self, layer: Layer) -> None:
        """Records a layer with content that does not block, but might be meant to."""
        self._doubtful.append(layer)

    def note_if_missing(self, layer: Layer, tile: Tile, obj: TmxObject | None = None) -> None:
        if tile.missing_gid:
            self._missing.setdefault(layer, f"{layer}: {f'{obj}: ' if obj else ''}{_missing(tile)}")

    def report(self, warnings: list[str], has_walls: bool) -> Report:
        """The report, which starts with the given warnings. `has_walls`: this map or another of its world has."""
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
        if not self.has_marks():
            self.notes.append("nothing in it is marked as blocking, so all of it is open")
        missing = [f"{message}, so it is left blank" for message in self._missing.values()]
        return Report(
            tuple(
                Finding(role, layer, count, unit, why)
                for (role, layer, unit, why), count in self._counts.items()
            ),
            tuple(dict.fromkeys(exempt + missing + self.notes)),
            tuple(dict.fromkeys(layer.name for layer in self._open_layers(self._all_rules))),
            tuple(dict.fromkeys(warnings + self._worded_doubts(has_walls))),
        )

    def _worded_doubts(self, has_walls: bool) -> list[str]:
        unchosen = [rules for rules in self._all_rules if not rules.chosen]
        warnings = [_unclear(rules) for rules in unchosen if rules.unclear] + self._warnings
        if self._signs:
            listed = textwrap.shorten(", ".join(self._signs), _LONGEST_LIST, placeholder=" ...")
            warnings.append(f"these suggest a wall, but are no marks, and block nothing: {listed}. {_CURE}")
        if self._uses_marks and not has_walls:
            if (unsettled := self._open_layers(unchosen)) or not self._is_chosen:
                warnings.append(
                    f"nothing in it blocks. The layers that have content are: {layer_names(unsettled)}. {_CURE}"
                )
        elif self._doubtful:
            others = [layer for layer in self.pictures if layer not in self._doubtful]
            pictures = (
                f"Nor has any of these layers of pictures a mark: {layer_names(others)}. " if others else ""
            )
            warnings.append(
                f"these layers block in many games, but here no mark says so: {layer_names(self._doubtful)}. "
                f"{pictures}{_CURE}"
            )
        return warnings

    def _open_layers(self, among: Iterable[LayerRules]) -> list[Layer]:
        layers = (rules.layer for rules in among if rules.layer not in self._with_fixtures)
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
    cure = "Name the .tiled-project that has its enum with project=" if lacks_project else "Set true or false"
    return (
        f"{rules.layer}: {listed} is neither true nor false, so it is not used as a mark. "
        f"{cure}, or name the layer or the class with block=[...] or ignore=[...]"
    )
