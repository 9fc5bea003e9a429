"""Opens maps, worlds, tilesets, templates and projects, in either format, as XML trees."""

from __future__ import annotations

import json
import os
import reprlib
import struct
import sys
from pathlib import Path
from typing import Any, Literal, TypeAlias
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ..errors import MapError
from . import json_form, limits

#: A path, or a `pytmx.TiledMap` that is already loaded.
Source: TypeAlias = Any
FilePath: TypeAlias = str | os.PathLike[str]

MAP_SUFFIXES = (".tmx", ".tmj", ".json")
_BYTE_ORDER_MARKS_AND_SPACE = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"


class MissingFileError(MapError):
    """The file does not exist."""


def is_tiled_map(source: Source) -> bool:
    """Whether this is a `pytmx.TiledMap`. It does not import pytmx."""
    pytmx = sys.modules.get("pytmx")
    return pytmx is not None and isinstance(source, pytmx.TiledMap)


def path_of(source: Source) -> Path:
    """The map's file."""
    if is_tiled_map(source):
        if not isinstance(source.filename, str | bytes | os.PathLike):
            raise MapError("this TiledMap has no file to read: set its filename, or pass the map's path")
        source = source.filename
    if not isinstance(source, str | bytes | os.PathLike):
        raise TypeError(f"source must be a map's path or a pytmx.TiledMap, not {reprlib.repr(source)}")
    return Path(os.fsdecode(source))


def project_path(project: FilePath | None) -> Path | None:
    """The `project` argument, checked."""
    if not isinstance(project, str | bytes | os.PathLike | None):
        raise TypeError(f"project must be the path of a .tiled-project file, not {reprlib.repr(project)}")
    return None if project is None else Path(os.fsdecode(project)).absolute()


def map_names_in(folder: Path) -> list[str]:
    """The names of the files in a folder that may be maps, in order. Backups and hidden files are left out."""
    try:
        names = [
            file.name for file in folder.iterdir() if file.suffix.lower() in MAP_SUFFIXES and file.is_file()
        ]
    except OSError as error:
        raise MapError(f"the folder cannot be read ({error})") from None
    return sorted(name for name in names if not name.startswith("."))


def beside(file: Path, reference: str) -> Path:
    """The file that `file` refers to. As in Tiled, `..` undoes the folder before it, even a linked one."""
    return Path(os.path.normpath(file.parent / reference.replace("\\", "/")))


def read(file: Path, *kinds: Literal["map", "tileset", "template", "world"]) -> Element:
    """The root element of a file, which must be of one of the given kinds."""
    data = _read_bytes(file)
    root = json_form.as_xml(_parse_json(data)) if _is_json(data) else _parse_xml(data)
    if root.tag not in kinds:
        found = f"a {root.tag}" if root.tag in ("map", "tileset", "template", "world") else "something else"
        raise MapError(f"this is not a Tiled {kinds[0]}, but {found}")
    return root


def read_if_map(file: Path) -> Element | None:
    """The root element of a map, or None for a `.json` file that is something else, whether sound or not."""
    if file.suffix.lower() != ".json":
        return read(file, "map")
    try:
        return read(file, "map")
    except MapError:
        data = _read_bytes(file).replace(b"\0", b"") if file.stat().st_size else b""
        if b'"layers"' in data and (b'"orientation"' in data or b'"infinite"' in data):
            raise
        return None


def read_project(file: Path) -> Element:
    """The custom types in a `.tiled-project` file."""
    return json_form.project_as_xml(_parse_json(_read_bytes(file)))


def read_object_types(file: Path) -> Element:
    """The classes in a file of object types, in the form of a project's."""
    data = _read_bytes(file)
    if _is_json(data):
        return json_form.object_types_as_xml(_parse_json(data))
    root = _parse_xml(data)
    if root.tag != "objecttypes":
        raise MapError("this is not a file of object types")
    return json_form.object_types_as_xml(
        [
            {
                "name": each.get("name"),
                "properties": [
                    {**entry.attrib, "value": entry.get("default")} for entry in each.findall("property")
                ],
            }
            for each in root.findall("objecttype")
        ]
    )


def png_size(file: Path) -> tuple[int, int] | None:
    """The width and height of a PNG image, if it is there and is one."""
    try:
        if not file.is_file():
            return None
        with file.open("rb") as image:
            signature, width, height = struct.unpack(">4s12xII", image.read(24))
    except (OSError, ValueError, struct.error):
        return None
    return (width, height) if signature == b"\x89PNG" and width and height else None


def _read_bytes(file: Path) -> bytes:
    try:
        if not file.exists():
            raise MissingFileError(f"no such file in {file.absolute().parent}")
        if not file.is_file():
            raise MapError("this is not a file")
        limits.check(file.stat().st_size, limits.FILE_BYTES, "bytes")
        data = file.read_bytes()
    except MapError:
        raise
    except (OSError, ValueError) as error:
        raise MapError(f"the file cannot be read ({error})") from None
    if not data:
        raise MapError("the file is empty")
    return data


def _is_json(data: bytes) -> bool:
    return data[:4096].lstrip(_BYTE_ORDER_MARKS_AND_SPACE).startswith((b"{", b"["))


def _parse_json(data: bytes) -> Any:
    try:
        return json.loads(data)
    except RecursionError:
        raise MapError(f"the JSON has too many levels of nesting; the limit is {limits.NESTING}") from None
    except ValueError as error:
        raise MapError(f"the JSON is broken ({error})") from None


def _parse_xml(data: bytes) -> Element:
    builder = TreeBuilder()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.StartDoctypeDeclHandler = _refuse_declarations
    try:
        parser.Parse(data, True)
    except MapError:
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise MapError(f"the file is neither sound XML nor JSON ({error})") from None
    return builder.close()


def _refuse_declarations(name: str, system: str | None, public: str | None, has_declarations: bool) -> None:
    if has_declarations:
        raise MapError("its DOCTYPE declares entities or the like, which could expand without end; remove it")
