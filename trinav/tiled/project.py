"""The nearest `.tiled-project` file, which holds the classes and enums that a map only names."""

from __future__ import annotations

import contextlib
import functools
import os
from pathlib import Path
from xml.etree.ElementTree import Element

from . import files
from .limits import place


class Project:
    """A map's project. It is looked for only when the map uses a class or an enum."""

    def __init__(self, map_file: Path) -> None:
        self._map_file = map_file
        #: The project's file, once it has been read.
        self.files: list[Path] = []

    def members(self, class_name: str, use: str) -> Element:
        """An element whose properties are the class's members, if the class may be used in this way."""
        found = self._type("class", class_name)
        return found if use == "property" or use in found.get("useas", use).split() else Element("class")

    def member_type(self, class_name: str, member: str) -> str:
        """The name of the class or enum that a member is of, or ""."""
        if class_name:
            for entry in self._type("class", class_name).iterfind("properties/property"):
                if entry.get("name") == member:
                    return entry.get("propertytype", "")
        return ""

    def enum_label(self, enum_name: str, number: int) -> str | None:
        """The name of an enum's value, or of its flags with commas between. None where that is unknown."""
        found = self._type("enum", enum_name)
        labels = [value.text or "" for value in found]
        if found.get("valuesAsFlags") == "true":
            return ",".join(label for bit, label in enumerate(labels) if number >> bit & 1) or "none"
        return labels[number] if 0 <= number < len(labels) else None

    def _type(self, kind: str, name: str) -> Element:
        return self._types.get((kind, name), Element(kind)) if name else Element(kind)

    @functools.cached_property
    def _types(self) -> dict[tuple[str, str], Element]:
        file = _nearest(self._map_file)
        if file is None:
            return {}
        self.files.append(file)
        with place(f'project "{file}"'):
            return {(found.tag, found.get("name", "")): found for found in files.read_project(file)}


def _nearest(map_file: Path) -> Path | None:
    """Of several projects in one folder, the first by name. Names that start with "._" are macOS's metadata."""
    for folder in Path(os.path.normpath(map_file)).parents:
        with contextlib.suppress(OSError), os.scandir(folder) as entries:
            names = [
                entry.name for entry in entries if entry.name.endswith(".tiled-project") and entry.is_file()
            ]
            if name := min((name for name in names if not name.startswith("._")), default=None):
                return folder / name
    return None
