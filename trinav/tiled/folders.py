"""Finds and reads the maps of an atlas: those in a folder, those in a list, or one."""

from __future__ import annotations

import contextlib
import os
import re
import reprlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ..errors import MapError
from . import files, limits
from .limits import place
from .model import Document
from .reader import Reading
from .worlds import Maps, map_name, read_maps

#: The layers of a map that holds Tiled's automapping rules.
_RULE_INPUT, _RULE_OUTPUT = (
    re.compile(r"input[^_]*_", re.IGNORECASE),
    re.compile(r"output[^_]*_", re.IGNORECASE),
)


class Member(NamedTuple):
    """One file of an atlas."""

    #: As the caller would write it.
    file: Path
    maps: Maps


def read_members(source: files.Source, project: Path | None) -> dict[str, Member]:
    """Each map by its name, which is its path from the folder, without the suffix."""
    is_one = isinstance(source, str | bytes | os.PathLike) or files.is_tiled_map(source)
    if not (is_one or isinstance(source, Iterable)):
        raise TypeError(
            f"source must be a folder, a map's path or a list of paths, not {reprlib.repr(source)}"
        )
    if is_one and os.path.isdir(files.path_of(source)):  # noqa: PTH112 - it does not raise for a bad name
        return _of_folder(files.path_of(source), Reading(project))
    return _of_list([source] if is_one else list(source), Reading(project))


def read_neighbours(file: Path, project: Path | None) -> Iterator[list[Document]]:
    """The other maps in a map's folder, each read when it is asked for. Those that cannot be read are left out."""
    reading = Reading(project)
    with contextlib.suppress(MapError):
        for name in files.map_names_in(file.absolute().parent):
            if name != file.name:
                with contextlib.suppress(MapError):
                    yield read_maps(file.with_name(name), reading).documents


def _of_list(sources: list[files.Source], reading: Reading) -> dict[str, Member]:
    if not sources:
        raise MapError("the list of maps is empty")
    limits.check(len(sources), limits.WORLD_MAPS, "maps")
    paths = [files.beside(Path.cwd() / "-", str(files.path_of(source))) for source in sources]
    folder = Path(os.path.commonpath([path.parent for path in paths if path.anchor == paths[0].anchor]))
    members: dict[str, Member] = {}
    taken: dict[str, Path] = {}
    for source, path in zip(sources, paths, strict=True):
        name, file = map_name(path, folder), files.path_of(source)
        if taken.setdefault(name, path) != path:
            raise MapError(
                f'{members[name].file} and {file} would both be named "{name}"; list only one of them'
            )
        with place(file):
            members[name] = Member(file, read_maps(source, reading))
    return members


def _of_folder(folder: Path, reading: Reading) -> dict[str, Member]:
    """Of a map and its export to another format, the first in `MAP_SUFFIXES` is taken."""
    members: dict[str, Member] = {}
    for file in _candidates(folder):
        name = map_name(file, folder)
        with place(file):
            root = None if name in members else files.read_if_map(file)
            if root is not None and not _holds_rules(root):
                limits.check(len(members) + 1, limits.WORLD_MAPS, "maps")
                members[name] = Member(file, read_maps(file, reading, root))
    if not members:
        raise MapError(f"{folder}: there is no Tiled map (.tmx, .tmj or .json) in this folder or below it")
    return members


def _candidates(folder: Path) -> Iterator[Path]:
    """The files that may be maps, in the folder and below it. Hidden folders are left out."""
    for parent, folders, _ in os.walk(folder, onerror=_refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        with place(parent):
            found = [Path(parent, name) for name in files.map_names_in(Path(parent))]
        yield from sorted(found, key=lambda file: (file.stem, files.MAP_SUFFIXES.index(file.suffix.lower())))


def _refuse(error: OSError) -> None:
    raise MapError(f"{error.filename}: the folder cannot be read ({error.strerror})")


def _holds_rules(root: Element) -> bool:
    names = [layer.get("name", "") for tag in ("layer", "objectgroup") for layer in root.iter(tag)]
    return any(map(_RULE_INPUT.match, names)) and any(map(_RULE_OUTPUT.match, names))
