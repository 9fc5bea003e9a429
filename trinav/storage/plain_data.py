"""Values and shapes as data that strict JSON takes, and back. docs/saving.md describes the format."""

from __future__ import annotations

import json
import math
import re
import reprlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NoReturn, TypeVar

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point, as_points
from ..features import MapObject, as_text
from ..geometry.polygon import Polygon

#: The version of the format. Raise it with any change that an older trinav would misread.
FORMAT = 1
SCALARS = frozenset([type(None), bool, int, str])
_PLAIN_COLLECTIONS = (dict, MappingProxyType, list, tuple, set, frozenset)
#: Gives the plain value itself, whatever a subclass has made of `str`, `int` or `float`.
_PLAIN_SCALARS: dict[type, Callable[[Any], Any]] = {
    str: str.__str__,
    int: int.__int__,
    float: float.__float__,
    np.bool_: bool,
    np.floating: float,
    np.integer: lambda number: number.item(),
}
#: Larger whole numbers are written as text: many readers of JSON round them, and Python's refuses the longest.
LARGEST_WHOLE = 2**53
DEEPEST = 50
_SURROGATE = re.compile("[\ud800-\udfff]")
_Value = TypeVar("_Value")


class NotPlainError(TypeError):
    """A value has no form in a save."""


@dataclass(eq=False)
class LastSeen:
    """Stands in for a target that a load could not find."""

    position: Point


class Unsaved:
    """Stands in a loaded agent's `data` for an object that the save could not hold. Any use of it raises."""

    _kind: str

    def __init__(self, kind: str) -> None:
        vars(self)["_kind"] = kind

    def __repr__(self) -> str:
        return f"<unsaved {self._kind}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Unsaved, (self._kind,)

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(self._advice())

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError(self._advice())

    __bool__ = __eq__ = __len__ = __iter__ = __getitem__ = __setitem__ = __setattr__ = __call__ = _refuse
    __hash__ = object.__hash__

    def _advice(self) -> str:
        return (
            f"this {self._kind} in an agent's data was not saved, as it is not plain data; set it again after "
            'load(), or give it a name, as in save(objects={"name": it}), and pass the same to load()'
        )


def kind_of(value: object) -> str:
    """The name of its class, or of the class that it stands in for."""
    return value._kind if isinstance(value, Unsaved) else type(value).__name__


class Names:
    """The names that a save has for the game's own objects. With `names_all`, each object that is met gets one."""

    def __init__(self, objects: Mapping[str, Any], names_all: bool = False) -> None:
        self.objects = dict(objects)
        self._names = {id(thing): name for name, thing in objects.items()}
        self._names_all = names_all

    def of(self, thing: object) -> str | None:
        if self._names_all and id(thing) not in self._names:
            name = self._names[id(thing)] = str(len(self.objects))
            self.objects[name] = thing
        return self._names.get(id(thing))


def write_value(value: Any, name_of: Callable[[Any], str | None], depth: int = 0) -> Any:
    """A copy as plain data. `name_of` gives the name of one of the game's own objects, or None.

    Without a name, a kind of string, number or tuple, such as a `StrEnum`, is written as the plain one that it equals.
    """
    kind = type(value)
    if value is None or kind is bool:
        return value
    if kind is float:
        return value if math.isfinite(value) else {"float": repr(value)}
    if kind is int:
        return value if -LARGEST_WHOLE <= value <= LARGEST_WHOLE else {"int": hex(value)}
    if kind is str:
        return write_text(value)
    if kind not in _PLAIN_COLLECTIONS or depth >= DEEPEST:
        if (name := name_of(value)) is not None:
            return {"object": write_text(name)}
        for base, make_plain in _PLAIN_SCALARS.items():
            if isinstance(value, base):
                return write_value(make_plain(value), name_of)
        if depth >= DEEPEST or not isinstance(value, tuple | frozenset):
            raise NotPlainError(reprlib.repr(value))
        kind = tuple if isinstance(value, tuple) else frozenset
    return write_collection(kind, value, lambda item: write_value(item, name_of, depth + 1))


def write_text(text: str) -> Any:
    """A plain string. One with half of a surrogate pair is not Unicode, and so is written as its numbers."""
    text = str.__str__(text)
    return text if text.isascii() or not _SURROGATE.search(text) else {"text": list(map(ord, text))}


def read_text(value: Any, name: str) -> str:
    """The reverse of `write_text`."""
    if isinstance(value, dict) and list(value) == ["text"]:
        return "".join(map(chr, as_list(value["text"], name)))
    return as_text(value, name)


def write_collection(kind: type, value: Any, write: Callable[[Any], Any]) -> Any:
    """A collection as one of that plain type. `write` writes each item."""
    if kind is dict or kind is MappingProxyType:
        return {"dict": [[write(key), write(item)] for key, item in value.items()]}
    items = [write(item) for item in value]
    if kind is list:
        return items
    return {kind.__name__: items if kind is tuple else sorted(items, key=repr)}


def read_value(value: Any, objects: Mapping[str, Any]) -> Any:
    """The reverse of `write_value`, and of what `agent_data` adds to it."""
    if type(value) in SCALARS or type(value) is float:
        return value
    if isinstance(value, list):
        return [read_value(item, objects) for item in value]
    if isinstance(value, dict) and len(value) == 1:
        ((kind, content),) = value.items()
        if kind in _FROM_ITEMS:
            return _FROM_ITEMS[kind](read_value(as_list(content, kind), objects))
        if kind in _FROM_TEXT:
            return _FROM_TEXT[kind](read_text(content, kind))
        if kind == "shape":
            return read_shape(content, kind)
        if kind == "text":
            return read_text(value, kind)
        if kind == "object":
            if (name := read_text(content, kind)) not in objects:
                raise ValueError(f"it needs your object {name!r}; pass objects={{{name!r}: ...}}")
            return objects[name]
    raise ValueError(f"{reprlib.repr(value)} is no value that a save can hold")


#: What JSON lacks is a dict with one of these keys, which holds a list of values, or a string.
_FROM_ITEMS: dict[str, Callable[[Any], Any]] = {
    "dict": dict,
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "map_object": lambda fields: MapObject(*fields),
}
_FROM_TEXT: dict[str, Callable[[str], Any]] = {
    "float": float,
    "int": lambda digits: int(digits, 16),
    "unsaved": Unsaved,
}


def write_area(polygon: Polygon) -> Any:
    """A list of points if one ring is all that it has, or else GeoJSON."""
    if len(polygon.ends) == 1:
        return np.asarray(polygon.xy).reshape(-1, 2).tolist()
    return write_geometry(polygon.geometry)


def write_geometry(geometry: BaseGeometry) -> Any:
    """As GeoJSON, which has no rings."""
    is_ring = isinstance(geometry, shapely.LinearRing)
    return json.loads(shapely.to_geojson(shapely.LineString(geometry) if is_ring else geometry))


def read_shape(value: Any, name: str) -> Any:
    """The reverse of both."""
    if isinstance(value, dict):
        return shapely.from_geojson(json.dumps(value, allow_nan=False))
    return as_points(as_list(value, name), name)


def of_type(kind: type[_Value], words: str) -> Callable[[Any, str], _Value]:
    """A check that a value is of just that type."""

    def check(value: Any, name: str) -> _Value:
        if type(value) is not kind:
            raise TypeError(f"{name} must be {words}, not {reprlib.repr(value)}")
        return value

    return check


as_list, as_flag = of_type(list, "a list"), of_type(bool, "true or false")
as_whole = of_type(int, "a whole number")


class SaveError(ValueError):
    """Its message names the place in the save already."""


class Record:
    """A dict in a save. As a context manager, it adds its place to any error that its content causes."""

    def __init__(self, content: Any, place: str) -> None:
        self.place = place
        with self:
            if not isinstance(content, dict):
                raise TypeError(f"it must be a dict, not {reprlib.repr(content)}")
        self.content: dict[str, Any] = content

    def __contains__(self, key: str) -> bool:
        return key in self.content

    def __getitem__(self, key: str) -> Any:
        if key not in self.content:
            raise SaveError(f"cannot load {self.place}: {key!r} is missing")
        return self.content[key]

    def read(self, key: str, check: Callable[..., _Value], *limits: Any) -> _Value:
        return check(self[key], key, *limits)

    def record(self, key: str) -> Record:
        return Record(self[key], f"{self.place}[{key!r}]")

    def records(self, key: str) -> list[Record]:
        items = self.read(key, as_list)
        return [Record(item, f"{self.place}[{key!r}][{index}]") for index, item in enumerate(items)]

    def __enter__(self) -> Record:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        causes = (TypeError, ValueError, OverflowError, RecursionError, shapely.errors.ShapelyError)
        if isinstance(error, causes) and not isinstance(error, SaveError):
            raise SaveError(f"cannot load {self.place}: {error}") from None


def as_objects(objects: Mapping[str, Any] | None) -> Mapping[str, Any]:
    """Checks the names that a game gives its own objects."""
    if objects is None:
        return {}
    if not isinstance(objects, Mapping):
        raise TypeError(
            f'objects must map names to objects, as in {{"hero": hero}}, not {reprlib.repr(objects)}'
        )
    return {as_text(name, "each name in objects"): thing for name, thing in objects.items()}
