"""The keys that control the comparison."""

from collections.abc import Sequence
from typing import TypeVar

import pygame

from ..rules.comparison import CELL_SIZES, GRID_METHODS, MESH_METHODS, Comparison
from ..view.hud import Key

Option = TypeVar("Option")


def comparison_keys(comparison: Comparison) -> list[Key]:
    """A key whose effect shows only in the comparison switches that on too."""
    choices = comparison.choices

    def switch(letter: str, text: str, name: str, needs_paths: bool = False) -> Key:
        def flip() -> None:
            setattr(choices, name, not is_shown)
            choices.is_on |= needs_paths

        is_shown = getattr(choices, name) and (choices.is_on or not needs_paths)
        return Key(letter, text, (pygame.key.key_code(letter.lower()),), flip, is_shown)

    def next_mesh_method() -> None:
        choices.mesh_method = after(choices.mesh_method, MESH_METHODS)
        comparison.play.use_method(choices.mesh_method)

    def next_grid_method() -> None:
        choices.grid_method, choices.is_on = after(choices.grid_method, GRID_METHODS), True

    def next_cell_size() -> None:
        choices.cell_size, choices.is_on = after(choices.cell_size, CELL_SIZES[::-1]), True

    return [
        switch("C", "compare", "is_on"),
        Key("M", f"mesh: {choices.mesh_method}", (pygame.K_m,), next_mesh_method),
        Key("V", f"grid: {choices.grid_method}", (pygame.K_v,), next_grid_method),
        Key("Z", "cell size", (pygame.K_z,), next_cell_size),
        switch("T", "triangles", "triangles"),
        switch("G", "cells", "cells"),
        switch("F", "portals", "portals", needs_paths=True),
        switch("X", "expanded", "expanded", needs_paths=True),
        switch("B", "budget", "scheduler"),
    ]


def after(option: Option, options: Sequence[Option]) -> Option:
    """The next option, or the first after the last."""
    return options[(options.index(option) + 1) % len(options)]
