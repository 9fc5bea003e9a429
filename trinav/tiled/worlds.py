"""Reads a source's maps: the one map, or all those that a `.world` file lays out."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from ..errors import MapError
from ..geometry.parts import Bounds
from . import files, limits
from .limits import place
from .model import Document, Properties
from .parser import number
from .properties import PropertyReader
from .reader import Reading, read_document


class Maps(NamedTuple):
    """Maps that share their coordinates."""

    documents: list[Document]
    #: The world's own, or the one map's.
    properties: Properties
    #: The source's file, then all that it depends on.
    files: list[Path]

    @property
    def bounds(self) -> Bounds:
        """The box around all their cells."""
        used = [each for each in self.documents if each.region.size] or self.documents
        return box_around([each.bounds for each in used])


class _Entry(NamedTuple):
    file: Path
    x: float
    y: float


def box_around(boxes: list[Bounds]) -> Bounds:
    """The least box that holds them all."""
    left, top, right, bottom = np.r_[np.min(boxes, axis=0)[:2], np.max(boxes, axis=0)[2:]].tolist()
    return left, top, right, bottom


def read_maps(source: files.Source, reading: Reading, root: Element | None = None) -> Maps:
    """`root` is the file's, if that is read already. Errors leave naming the file to the caller."""
    file = files.path_of(source).absolute()
    root = files.read(file, "map", "world") if root is None else root
    if root.tag == "map":
        document = read_document(
            root, file, reading, in_memory=source if files.is_tiled_map(source) else None
        )
        return Maps([document], document.properties, document.files)
    documents = []
    for entry in _entries(root, file):
        name = map_name(entry.file, file.parent)
        with place(f'map "{name}{entry.file.suffix}"'):
            member = files.read(entry.file, "map")
            documents.append(read_document(member, entry.file, reading, name=name, origin=(entry.x, entry.y)))
    properties = PropertyReader(reading.project_of(file)).own(root)
    return Maps(documents, properties, [file, *(each for one in documents for each in one.files)])


def _entries(root: Element, file: Path) -> list[_Entry]:
    """The maps that are listed, then those that only a pattern finds. The sizes that a world states are hints."""
    entries = []
    for element in root.findall("map"):
        if not (name := element.get("fileName")):
            raise MapError('one of its maps has no "fileName"')
        with place(f'map "{name}"'):
            entries.append(_Entry(files.beside(file, name), number(element, "x"), number(element, "y")))
    taken = {entry.file for entry in entries}
    for pattern in root.findall("pattern"):
        with place(f'pattern "{pattern.get("regexp", "")}"'):
            entries += [entry for entry in _matches(pattern, file) if entry.file not in taken]
        taken = {entry.file for entry in entries}
    if not entries:
        raise MapError("it lists no maps, and has no pattern that matches the name of a map in its folder")
    limits.check(len(entries), limits.WORLD_MAPS, "maps")
    return list(dict.fromkeys(entries))


def _matches(pattern: Element, file: Path) -> Iterator[_Entry]:
    """As in Tiled, a pattern may match any part of the name of a file beside the world."""
    try:
        # Tiled's named groups are written (?<x>...), and Python's (?P<x>...).
        regexp = re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", pattern.get("regexp", "")))
    except (re.error, OverflowError, RecursionError) as error:
        raise MapError(f"it is not a regular expression ({error})") from None
    steps = [number(pattern, f"multiplier{axis}", 1) for axis in "XY"]
    offsets = [number(pattern, f"offset{axis}") for axis in "XY"]
    if regexp.groups != 2 or not all(steps):
        raise MapError("it must have two groups in brackets, for x and y, and multipliers other than 0")
    for name in files.map_names_in(file.parent):
        if match := regexp.search(name):
            x, y = (
                _whole(text) * step + by
                for text, step, by in zip(match.groups(), steps, offsets, strict=True)
            )
            if max(abs(x), abs(y)) > limits.NUMBER:
                raise MapError(f"it puts {name} beyond the limit of ±{limits.NUMBER:g} px")
            yield _Entry(files.beside(file, name), x, y)


def _whole(text: str | None) -> int:
    """As in Tiled, a group that holds no number counts as 0."""
    return int(text) if text and re.fullmatch(r"[-+]?\d+", text) else 0


def map_name(file: Path, folder: Path) -> str:
    """A map's path from a folder, without the suffix."""
    is_same_drive = file.anchor == folder.anchor
    path = Path(os.path.relpath(file, folder)) if is_same_drive else file
    return path.as_posix().removesuffix(file.suffix)
