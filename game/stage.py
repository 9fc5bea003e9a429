"""Stage: one map file, loaded for playing and watched for changes."""

import contextlib
import pkgutil
import re
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast

import trinav
from trinav.tiled import Art, load_art

from .files import ASSETS
from .rules.setting import Setting, usual_radius

SUFFIXES = (".tmx", ".tmj", ".json")
#: What trinav says of a map that looks like a side view.
SIDE_HINT = 'view="side"'
#: The options of `load_map` that take names, and what each name is.
NAMES = {
    "collision": "a layer that blocks, in place of the usual marks",
    "block": "one more layer or class that blocks",
    "ignore": "a layer or class that does not block",
    "floor": "a layer outside which nobody walks",
    "platforms": "a layer or class of one-way platforms, in a side view",
    "ladders": "a layer or class that is climbed, in a side view",
    "hazards": "a layer or class that must not be touched, in a side view",
}
#: A file's time and size, or None if it is missing.
Stamp = tuple[int, int] | None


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
    platforms: Sequence[str] | None = None
    ladders: Sequence[str] | None = None
    hazards: Sequence[str] | None = None
    #: As "module:function".
    hitbox: str | None = None
    project: Path | None = None
    exits: str | None = None
    view: Literal["top", "side"] | None = None
    #: Whether a side view is played without gravity, so that the navmesh and the grid can be compared on it.
    flies: bool = False


class Stage:
    """The levels and art of a map, or of a folder of maps. Loading one that cannot be used raises `trinav.MapError`."""

    def __init__(self, file: Path, options: Options) -> None:
        if options.view is None and (options.platforms or options.ladders or options.hazards):
            options = options._replace(view="side")
        self.file, self.options = file, options
        self.is_own, self.is_folder = file.resolve().parent == ASSETS, file.is_dir()
        try:
            atlas, self.warnings = _load(file, options)
            is_side_view = _most_are_side_views(atlas)
        except trinav.MapError as error:
            if not (is_side_view := SIDE_HINT in str(error) and options.view is None):
                raise
        if is_side_view and options.view is None:
            self.options = options = options._replace(view="side")
            atlas, self.warnings = _load(file, options)
        name = _first_map(atlas)
        level = atlas[name].level
        radius = usual_radius(level) if options.radius is None else options.radius
        many = (atlas, name) if len(atlas) > 1 else (None, None)
        self.setting = Setting(level, radius, options.budget_steps, *many)
        self._first = name
        self._art_in = lru_cache(8)(partial(load_art, scale=options.scale, project=options.project))
        #: How each of the files was when it was last reported, and at the last check.
        self._reported: dict[Path, Stamp] = {}
        self._seen: dict[Path, Stamp] = {}
        self._watch(map(self._file_of, self.setting.names))
        self.art = self.art_of(self.setting.name)

    def art_of(self, name: str | None) -> Art:
        """From now on, that map's tilesets and images are watched too."""
        art = self._art_in(self._file_of(name))
        self._watch(art.files)
        return art

    def _watch(self, files: Iterable[Path]) -> None:
        stamps = {file: _stamp(file) for file in files if file not in self._seen}
        self._reported, self._seen = self._reported | stamps, self._seen | stamps

    def _file_of(self, name: str | None) -> Path:
        if not self.is_folder:
            return self.file
        stem = self.setting.of(name).storeys[0] or self._first
        files = [self.file / (stem + each) for suffix in SUFFIXES for each in (suffix, suffix.upper())]
        return next(filter(Path.is_file, files), files[0])

    @property
    def title(self) -> str:
        return f"The {self.file.stem.replace('_', ' ').title()}" if self.is_own else self.file.name

    def was_saved(self) -> bool:
        """True once for each change to the map or its tilesets, as soon as two checks in a row agree."""
        before, self._seen = self._seen, {file: _stamp(file) for file in self._seen}
        if self._seen != before or self._seen == self._reported:
            return False
        self._reported = self._seen
        return True


def _load(file: Path, options: Options) -> tuple[trinav.Atlas, tuple[str, ...]]:
    """The maps, and the warnings that the demo shows itself."""
    with warnings.catch_warnings(record=True, action="always", category=trinav.MapWarning) as given:
        atlas = trinav.load_atlas(
            file,
            scale=options.scale,
            exits=_function(options.exits, "--exits"),
            hitbox=_function(options.hitbox, "--hitbox"),
            project=options.project,
            view=options.view,
            budget_steps=options.budget_steps,
            **{name: getattr(options, name) for name in NAMES},
        )
    if file.is_dir():
        return atlas, tuple(str(each.message) for each in given if each.category is trinav.MapWarning)
    # The exits of one map lead to others that are not loaded, which is no fault.
    return atlas, tuple(
        dict.fromkeys(text for world in atlas.values() for text in world.level.report.warnings)
    )


def _first_map(atlas: trinav.Atlas) -> str:
    """The map that has the player, or else a start, or else the most ways out."""
    exits = Counter(link.a.map for link in atlas.links)

    def rank(name: str) -> tuple[bool, bool, int]:
        setting = Setting(atlas[name].level, 0)
        return bool(setting.find("player")), setting.start is not None, exits[name]

    return max(atlas, key=rank)


def _most_are_side_views(atlas: trinav.Atlas) -> bool:
    """The hint is a warning, or only a note once layers have been ticked."""
    reports = [world.level.report for world in atlas.values()]
    return 2 * sum(SIDE_HINT in " ".join(each.warnings + each.notes) for each in reports) >= len(atlas)


def one_line(message: str) -> str:
    """A message from trinav on one line, with the demo's options in place of `load_map`'s arguments."""
    return re.sub(r"(\w+)=\[\.\.\.\]", r"--\1 NAME", " ".join(message.split())).replace(
        "project=", "--project FILE"
    )


def _function(name: str | None, option: str) -> Callable[..., Any] | None:
    """The module may be in the working folder."""
    if name is None:
        return None
    if "" not in sys.path:
        sys.path.append("")
    with contextlib.suppress(ModuleNotFoundError, AttributeError, ValueError):
        if callable(function := pkgutil.resolve_name(name)):
            return cast(Callable[..., Any], function)
    raise ValueError(f"{option} {name} names no function; write MODULE:FUNCTION")


def _stamp(file: Path) -> Stamp:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
