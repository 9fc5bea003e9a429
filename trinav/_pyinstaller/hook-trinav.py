"""Tells PyInstaller what it cannot see: a compiled module imports others from C."""

from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]

# PyInstaller finds the rest by reading the source that lies beside each of these.
hiddenimports = [
    ".".join(file.relative_to(_PACKAGE.parent).parts).removesuffix(EXTENSION_SUFFIXES[0])
    for file in _PACKAGE.rglob(f"*{EXTENSION_SUFFIXES[0]}")
]

# pytmx is under the LGPL, which asks that players can replace it. So it stays as plain files.
module_collection_mode = {"pytmx": "py"}
