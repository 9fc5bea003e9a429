"""Tells PyInstaller what it cannot see: a compiled module imports others from C."""

import ast
from collections.abc import Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
#: PyInstaller finds these by itself if the game imports them.
_OPTIONAL = {"__main__", "_pyinstaller", "cli", "pygame"}


def _own_modules() -> Iterator[str]:
    for file in _PACKAGE.rglob("*"):
        parts = (*file.parent.relative_to(_PACKAGE).parts, file.name.partition(".")[0])
        if file.name.endswith((".py", EXTENSION_SUFFIXES[0])) and parts[0] not in _OPTIONAL:
            yield ".".join(("trinav", *parts)).removesuffix(".__init__")


def _outside_imports(source: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


_hot_sources = [pxd.with_suffix(".py") for pxd in _PACKAGE.rglob("*.pxd")]
hiddenimports = sorted(set(_own_modules()).union(*map(_outside_imports, filter(Path.exists, _hot_sources))))

# So that a game frozen after a failed compile still warns of the cause.
datas = [(str(file), "trinav") for file in _PACKAGE.glob("why_interpreted.txt")]

# pytmx is under the LGPL, which asks that players can replace it. So it stays as plain files.
module_collection_mode = {"pytmx": "py"}
