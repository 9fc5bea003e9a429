"""Stage: one map file, loaded for playing and watched for changes."""

import contextlib
import pkgutil
import re
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, cast

import trinav
from trinav.tiled import load_art

from .files import ASSETS
from .rules.setting import Setting, usual_radius


class Options(NamedTuple):
    """How to read a map. `radius` is the player's, and the names that `load_map` has go to it."""

    collision: Sequence[str] | None = None
    scale: float = 1
    radius: float | None = None
    block: Sequence[str] | None = None
    ignore: Sequence[str] | None = None
    #: Steps in place of milliseconds make a game repeat exactly.
    budget_steps: int | None = None
    floor: Sequence[str] | None = None
    #: As "module:function".
    hitbox: str | None = None
    project: Path | None = None


class Stage:
    """A map's level and art. Loading one that cannot be used raises `trinav.MapError`."""

    def __init__(self, file: Path, options: Options) -> None:
        self.file, self.options = file, options
        self.is_own = file.resolve().parent == ASSETS
        with warnings.catch_warnings(
            action="ignore", category=trinav.MapWarning
        ):  # The demo shows them itself.
            level = trinav.load_map(
                file,
                options.collision,
                options.scale,
                block=options.block,
                ignore=options.ignore,
                floor=options.floor,
                hitbox=_function(options.hitbox) if options.hitbox else None,
                project=options.project,
            )
        self.warnings = level.report.warnings
        self.art = load_art(file, scale=options.scale, project=options.project)
        radius = usual_radius(level) if options.radius is None else options.radius
        self.setting = Setting(level, radius, options.budget_steps)
        self._reported = self._seen = self._stamps()

    @property
    def title(self) -> str:
        return f"The {self.file.stem.replace('_', ' ').title()}" if self.is_own else self.file.name

    def was_saved(self) -> bool:
        """True once for each change to the map or its tilesets, as soon as two checks in a row agree."""
        before, self._seen = self._seen, self._stamps()
        if self._seen != before or self._seen == self._reported:
            return False
        self._reported = self._seen
        return True

    def _stamps(self) -> list[tuple[int, int] | None]:
        return [_stamp(file) for file in self.art.files]


def one_line(message: str) -> str:
    """A message from trinav on one line, with the demo's options in place of `load_map`'s arguments."""
    return re.sub(r"(\w+)=\[\.\.\.\]", r"--\1 NAME", " ".join(message.split())).replace(
        "project=", "--project FILE"
    )


def _function(name: str) -> Callable[[trinav.MapObject], object]:
    """The module may be in the working folder."""
    if "" not in sys.path:
        sys.path.append("")
    with contextlib.suppress(ModuleNotFoundError, AttributeError, ValueError):
        if callable(function := pkgutil.resolve_name(name)):
            return cast(Callable[[trinav.MapObject], object], function)
    raise ValueError(f"--hitbox {name} names no function; write MODULE:FUNCTION")


def _stamp(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
