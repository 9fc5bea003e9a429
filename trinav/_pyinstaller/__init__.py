"""The hooks that let PyInstaller freeze a game. It finds them through the `pyinstaller40` entry point."""

from pathlib import Path


def hook_folders() -> list[str]:
    """Where the hooks are."""
    return [str(Path(__file__).parent)]
