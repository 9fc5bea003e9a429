"""LayerChoice: which layers of a user's map block, and the `load_map` call that says so."""

import json
import re
from pathlib import Path

import trinav
from trinav.tiled import load_art

from .stage import NAMES, Options, Stage


class LayerChoice:
    """Loads the map again after each tick. It raises `trinav.MapError` if no choice of layers can mend the map."""

    def __init__(self, file: Path, options: Options) -> None:
        self.file, self.options = file, options
        #: The map as it is chosen, or None while that choice is refused.
        self.stage: Stage | None = None
        #: Why the map was refused or is in doubt.
        self.message = ""
        layers = load_art(file, project=options.project).layers
        self.names = list(
            dict.fromkeys(layer.name for layer in layers if layer.name and layer.kind != "image")
        )
        self._load(options)
        reason = self.message
        if self.stage is None:
            self._load(options._replace(collision=None, block=None, ignore=self.names))
        if self.stage is None:
            raise trinav.MapError(reason)
        self._settle()
        self.message = reason

    @property
    def line(self) -> str:
        """The call that loads the map as it is chosen."""
        arguments = [json.dumps(self.file.as_posix(), ensure_ascii=False)]
        for name in NAMES:
            if names := getattr(self.options, name):
                arguments.append(f"{name}={json.dumps(list(names), ensure_ascii=False)}")
        if self.options.hitbox:
            arguments.append(f"hitbox={self.options.hitbox.replace(':', '.')}")
        if self.options.project:
            arguments.append(f"project={json.dumps(self.options.project.as_posix(), ensure_ascii=False)}")
        if view := self.stage.options.view if self.stage else None:
            arguments.append(f'view="{view}"')
        if self.options.scale != 1:
            arguments.append(f"scale={self.options.scale}")
        return f"level = trinav.load_map({', '.join(arguments)})"

    def count(self, name: str) -> int:
        """How many of a layer's cells and objects block."""
        findings = self.stage.setting.level.report.blocking if self.stage else ()
        return sum(finding.count for finding in findings if finding.layer == name)

    def is_ticked(self, name: str) -> bool:
        return self.count(name) > 0 or name in (self.options.block or ())

    def toggle(self, name: str) -> None:
        """A layer that is ticked blocks by its own marks if it has any, and otherwise whole."""
        was_ticked = self.is_ticked(name)
        block, ignore = (
            [other for other in names or () if other.casefold() != name.casefold()]
            for names in (self.options.block, self.options.ignore)
        )
        self._load(self.options._replace(block=block, ignore=[*ignore, name] if was_ticked else ignore))
        if not was_ticked and not self.count(name):
            self._load(self.options._replace(block=[*block, name]))
        self._settle()

    def _settle(self) -> None:
        """Says of each layer in a warning what the list shows: an open one is ignored, and a guessed wall blocks."""
        if self.stage and self.stage.warnings:
            report = self.stage.setting.level.report
            guessed = [finding.layer for finding in report.blocking if finding.reason == "by its name"]
            # Options take names in any letter case, so an open "walls" beside a blocking "Walls" is left alone.
            ticked = {name.casefold() for name in self.names if self.is_ticked(name)}
            open_layers = [name for name in report.open_layers if name.casefold() not in ticked]
            block, ignore = (
                list(dict.fromkeys([*(chosen or ()), *filter(self._is_in_message, names)]))
                for chosen, names in ((self.options.block, guessed), (self.options.ignore, open_layers))
            )
            self._load(self.options._replace(block=block, ignore=ignore))

    def _is_in_message(self, name: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", self.message))

    def _load(self, options: Options) -> None:
        # What is ticked or unticked is no longer a platform, a ladder or a hazard.
        taken = {name.casefold() for name in [*(options.block or ()), *(options.ignore or ())]}
        platforms, ladders, hazards = (
            [name for name in names or () if name.casefold() not in taken]
            for names in (options.platforms, options.ladders, options.hazards)
        )
        view = self.stage.options.view if self.stage else options.view
        self.options = options = options._replace(
            platforms=platforms, ladders=ladders, hazards=hazards, view=view
        )
        try:
            self.stage = Stage(self.file, options)
        except trinav.MapError as error:
            self.stage, self.message = None, str(error)
        else:
            self.message = ". ".join(self.stage.warnings)
