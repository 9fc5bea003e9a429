"""Choices: what the caller of `load_map` says blocks, and what each of its names stands for."""

from __future__ import annotations

import difflib
import itertools
import reprlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from ..errors import MapError
from ..features import plain_name
from . import marks
from .model import Document, Layer, Tile, TmxObject
from .side_marks import Kind

Names: TypeAlias = str | Iterable[str] | None
#: A function of (layer, name, class_name, properties) that says whether something blocks.
Predicate: TypeAlias = Callable[[str, str, str, Mapping[str, Any]], object]
Collision: TypeAlias = Names | Predicate
View: TypeAlias = Literal["top", "side"] | None
#: Two names that are this much alike, by `difflib`, may be one name with a slip in it.
_ALIKE = 0.8


class Mark(NamedTuple):
    """Whether something blocks, and why."""

    blocks: bool
    reason: str


class Use(NamedTuple):
    """What something is in a side view, and why."""

    kind: Kind
    reason: str
    #: Whether the caller says so, and not the map.
    is_chosen: bool = False


class Choices:
    """The arguments that say what blocks, of `load_map`, checked. Names are keyed by plain name."""

    def __init__(
        self,
        collision: Collision,
        block: Names,
        ignore: Names,
        removable: Names,
        floor: Names,
        *,
        view: View,
        platforms: Names,
        ladders: Names,
        hazards: Names,
    ) -> None:
        if view not in (None, "top", "side"):
            raise ValueError(f'view must be "top" or "side", not {reprlib.repr(view)}')
        self.view = view
        self.uses_marks = collision is None
        self.predicate = collision if callable(collision) else None
        wanted = "layer names or a function of (layer, name, class_name, properties)"
        self.collision = {} if callable(collision) else _as_names(collision, "collision", wanted)
        self.block = _as_names(block, "block", "names of layers or classes")
        self.ignore = _as_names(ignore, "ignore", "names of layers or classes")
        self.removable = _as_names(removable, "removable", "layer names")
        self.floor = _as_names(floor, "floor", "layer names")
        #: The names in `block` and `ignore` that no layer or class has. They are of objects or of properties.
        self.others: set[str] = set()
        #: What there is to say about the names that only other maps have.
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self._uses: dict[str, Use] = {}
        self._fixtures: dict[str, str] = {}
        lists = {"block": self.block, "ignore": self.ignore}
        for option, kind, given in (
            ("platforms", Kind.ONE_WAY, platforms),
            ("ladders", Kind.LADDER, ladders),
            ("hazards", Kind.HAZARD, hazards),
        ):
            names = lists[option] = _as_names(given, option, "names of layers or classes")
            if names and view != "side":
                raise ValueError(f'{option}=[...] is for side views; pass view="side" as well')
            self._fixtures |= names
            self._uses |= {
                plain: Use(kind, f'by "{name}" in the {option} list', True) for plain, name in names.items()
            }
        for (first, some), (second, others) in itertools.combinations(lists.items(), 2):
            for plain in some.keys() & others.keys():
                raise ValueError(
                    f'"{others[plain]}" is given both to {first} and to {second}; take it out of one'
                )

    def check(self, documents: list[Document], neighbours: Iterable[list[Document]] = ()) -> None:
        """Finds what each name stands for. Refuses one that all the maps lack, or that cannot block.

        One list of names serves all the levels of a game, so a name may also be of one of the `neighbours`.
        """
        everything = [layer for document in documents for layer in document.layers]
        layers = _layer_names(documents)
        images = {plain_name(layer.name) for layer in everything} - layers
        listing = f"its layers are: {layer_names(everything)}"
        chosen = self.block | self.ignore | self._fixtures
        classes = dict.fromkeys(name for each in documents for name in (each.class_names() if chosen else ()))
        known = layers | set(map(plain_name, classes))
        of_layers = self.collision | self.removable | self.floor
        for plain, name in (of_layers | self.block | self._fixtures).items():
            if plain in images and plain not in known:
                raise MapError(f'"{name}" is an image layer, which cannot block; draw shapes over it instead')
        self.others = chosen.keys() - known - images
        no_layer = of_layers.keys() - layers
        unknown = self.others and self.others - _all_names(documents)
        # With none of its walls or none of its floor, a map would be open everywhere.
        if all(names.keys() & layers for names in (self.collision, self.floor) if names):
            for other in neighbours if no_layer or unknown else ():
                theirs = _all_names(other)
                found = (no_layer & _layer_names(other)) | (unknown & theirs)
                for plain in sorted(found):
                    unexplained = _all_names(documents) - theirs - chosen.keys() - of_layers.keys()
                    self._allow((chosen | of_layers)[plain], unexplained)
                no_layer, unknown = no_layer - _layer_names(other), unknown - theirs
                if not (no_layer or unknown):
                    break
        for plain, name in of_layers.items():
            if plain in no_layer:
                raise MapError(f'it has no layer "{name}"; {listing}')
        for plain, name in chosen.items():
            if plain in unknown:
                raise MapError(
                    f'it has no layer or class "{name}"; {listing}; its classes are: {", ".join(classes) or "none"}. '
                    "Nor has an object or a property that name"
                )

    def _allow(self, name: str, unexplained: set[str]) -> None:
        """Records a name that only another map has. The slip may be in this map, if it alone has one much like it."""
        self.notes.append(f'it has nothing named "{name}", which another map in its folder has')
        for alike in difflib.get_close_matches(plain_name(name), unexplained, 1, _ALIKE):
            self.warnings.append(
                f'it has no "{name}", but it has "{alike}". If they are the same, rename that in Tiled; '
                "if not, name it with block=[...] or ignore=[...]"
            )

    def mark(self, *names: str) -> Mark | None:
        """What `block` or `ignore` says about the first of these names that either has."""
        if self.block or self.ignore:
            for name in filter(None, names):
                if plain_name(name) in self.ignore:
                    return Mark(False, f'by "{name}" in the ignore list')
                if plain_name(name) in self.block:
                    return Mark(True, f'by "{name}" in the block list')
        return None

    def mark_of(self, item: Tile | TmxObject) -> Mark | None:
        """What they say about a thing's class, or else its name, or else a property that it has."""
        mark = self.mark(item.class_name)
        if mark or not self.others:
            return mark
        if isinstance(item, TmxObject) and plain_name(item.name) in self.others:
            return self.mark(item.name)
        named = [name for name in item.properties if plain_name(name) in self.others]
        mark = self.mark(*(name for name in named if marks.applies(name, item.properties[name])))
        # An ignored property does not open what another property closes.
        rest = {name: value for name, value in item.properties.items() if name not in named}
        is_closed = mark and not mark.blocks and any(reading.blocks for reading in marks.read_marks(rest))
        return None if is_closed else mark

    def use(self, *names: str) -> Use | None:
        """What `platforms`, `ladders` or `hazards` says about the first of these names that one of them has."""
        return next(filter(None, (self._uses.get(plain_name(name)) for name in names if name)), None)

    def use_of(self, item: Tile | TmxObject) -> Use | None:
        """What they say about a thing's class, or else its name, or else a property that it has."""
        if not self._uses:
            return None
        names = [item.name] if isinstance(item, TmxObject) else []
        names += [name for name, value in item.properties.items() if marks.applies(name, value)]
        return self.use(item.class_name, *(name for name in names if plain_name(name) in self.others))


def layer_names(layers: Iterable[Layer]) -> str:
    """The names, for a message."""
    return ", ".join(dict.fromkeys(layer.name for layer in layers)) or "none"


def _layer_names(documents: list[Document]) -> set[str]:
    """The plain names of the layers that can block."""
    return {plain_name(layer.name) for each in documents for layer in each.layers if layer.kind != "image"}


def _all_names(documents: list[Document]) -> set[str]:
    """Those, with the classes, the objects, and the properties that they and the tiles in use have."""
    layers = [layer for each in documents for layer in each.layers]
    objects = [obj for layer in layers for obj in layer.objects]
    items: list[Tile | TmxObject] = [
        *objects,
        *(each.tile for layer in layers for each in layer.tiles.values()),
    ]
    names = {obj.name for obj in objects} | {name for item in items for name in item.properties}
    names.update(name for each in documents for name in each.class_names())
    return set(map(plain_name, names)) | _layer_names(documents)


def _as_names(given: Names, argument: str, wanted: str) -> dict[str, str]:
    if given is None:
        return {}
    names = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f"{argument} must be a list of {wanted}, not {reprlib.repr(given)}")
    return {plain_name(name): name for name in names}
