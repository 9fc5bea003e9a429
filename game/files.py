"""Where the demo's maps and art are."""

from pathlib import Path

_HERE = Path(__file__).resolve().parent

#: Inside the package once it is installed, and beside it in a checkout.
ASSETS = _HERE / "assets" if (_HERE / "assets").is_dir() else _HERE.parent / "assets"

LEVELS = [ASSETS / "gallery.tmx", ASSETS / "garden.tmx", ASSETS / "vault.tmx", ASSETS / "towers.tmx"]
SANDBOX = ASSETS / "sandbox.tmx"


def find_map(name: str) -> Path:
    """The user's file if there is one, or else the demo's own map of that name."""
    own = {alias: file for file in ASSETS.glob("*.tmx") for alias in (file.stem, file.name)}
    return own[name] if name in own and not Path(name).is_file() else Path(name)
