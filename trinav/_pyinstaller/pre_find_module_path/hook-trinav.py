"""Tells PyInstaller where trinav is, which it cannot find in an editable install."""

from pathlib import Path
from typing import Any


def pre_find_module_path(api: Any) -> None:
    """Searches the folder that holds this copy of the package."""
    api.search_dirs = [str(Path(__file__).parents[3])]
