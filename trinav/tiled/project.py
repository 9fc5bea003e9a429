"""The `.tiled-project` file, which holds the classes and enums that a map only names."""

from __future__ import annotations

import contextlib
import functools
import os
import sys
from collections import defaultdict
from pathlib import Path
from xml.etree.ElementTree import Element

from ..features import plain_name
from . import files
from .limits import place


class Project:
    """The project of the maps in one folder. Unless it is named, it is looked for when a map first uses a type."""

    def __init__(self, folder: Path, named: Path | None) -> None:
        self._folder = folder
        self._named = named
        #: The project's file and then its file of object types, once they have been read.
        self.files: list[Path] = []
        #: Why defaults may be missing.
        self.warnings: list[str] = []
        if named:
            _ = self._types

    def members(self, class_name: str, use: str) -> Element:
        """An element whose properties are the members of the class that has this name and this use."""
        found = self._type(class_name, use)
        if class_name and class_name not in self._types:
            self._check_spelling(class_name)
        return found if found.tag == "class" else Element("class")

    def member(self, class_name: str, use: str, name: str) -> Element | None:
        """The `property` element that declares a class's member."""
        entries = self.members(class_name, use).iterfind("properties/property")
        return next((entry for entry in entries if entry.get("name") == name), None)

    def enum_label(self, enum_name: str, number: int) -> str | None:
        """The name of an enum's value, or of its flags with commas between. None where that is unknown."""
        found = self._type(enum_name, "property")
        labels = [value.text or "" for value in found.findall("value")]
        if found.get("valuesAsFlags") == "true":
            return ",".join(label for bit, label in enumerate(labels) if number >> bit & 1) or "none"
        return labels[number] if 0 <= number < len(labels) else None

    def _check_spelling(self, class_name: str) -> None:
        """Tiled gives "keg" none of the defaults of "Keg", which is easily overlooked."""
        meant = self._with_members.get(plain_name(class_name))
        warning = f'the class "{class_name}" lacks the defaults of the project\'s "{meant}". Spell them alike'
        if meant and warning not in self.warnings:
            self.warnings.append(warning)

    @functools.cached_property
    def _with_members(self) -> dict[str, str]:
        """The names of the classes that have members and are not only for properties, by plain name."""
        classes = (each for named in self._types.values() for each in named if _uses(each) - {"property"})
        names = (each.get("name", "") for each in classes if len(each))
        return {plain_name(name): name for name in names}

    def _type(self, name: str, use: str) -> Element:
        """Types may share a name. As in Tiled, the first that has the use counts."""
        named = self._types.get(name, []) if name else []
        return next((each for each in named if use in _uses(each)), Element("class"))

    @functools.cached_property
    def _types(self) -> dict[str, list[Element]]:
        file = self._named or self._nearest()
        types: defaultdict[str, list[Element]] = defaultdict(list)
        if file is None:
            return types
        self.files.append(file)
        with place(f'project "{file}"'):
            root = files.read_project(file)
            for found in root:
                types[found.get("name", "")].append(found)
            for found in self._object_types(file, root.get("objectTypesFile", "")):
                named = types[found.get("name", "")]
                at = next((i for i, each in enumerate(named) if _uses(each) & _uses(found)), len(named))
                named[at : at + 1] = [found]
        return types

    def _object_types(self, project: Path, reference: str) -> list[Element]:
        """The classes in the file where Tiled kept them before 1.9. They replace the project's own."""
        if not reference:
            return []
        self.files.append(file := files.beside(project, reference))
        with place(f'object types "{reference}"'):
            try:
                return list(files.read_object_types(file))
            except files.MissingFileError:
                self.warnings.append(
                    f'its classes may lack their defaults, as the object types "{file}" are missing. '
                    f'Put that file there, or take "objectTypesFile" out of {project.name}'
                )
                return []

    def _nearest(self) -> Path | None:
        """In a frozen game, a project outside the game does not count, since only its author has that one."""
        folder = Path(os.path.normpath(self._folder))
        found = next(filter(None, map(_project_in, (folder, *folder.parents))), None)
        if found and _is_in_frozen_game(folder) and not _is_in_frozen_game(found.parent):
            self.warnings.append(
                f'its classes have no defaults, as the project "{found}" is outside the frozen game. '
                "Freeze that file with the maps, and name it with project="
            )
            return None
        return found


def _uses(custom_type: Element) -> set[str]:
    """An enum is only for properties, and so is a class that was saved before classes had other uses."""
    return set(custom_type.get("useas", "property").split())


def _project_in(folder: Path) -> Path | None:
    """Of several, the first by name. Names that start with "._" are macOS's metadata."""
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        names = [entry.name for entry in entries if entry.name.endswith(".tiled-project") and entry.is_file()]
        if name := min((name for name in names if not name.startswith("._")), default=None):
            return folder / name
    return None


def _is_in_frozen_game(folder: Path) -> bool:
    """Whether it is in the program's own folder, or in the one where PyInstaller unpacks the data."""
    if not getattr(sys, "frozen", False):
        return False
    roots = (Path(sys.executable).parent, getattr(sys, "_MEIPASS", None))
    return any(folder.resolve().is_relative_to(Path(root).resolve()) for root in roots if root)
