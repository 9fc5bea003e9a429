"""Runs the project's commands as a user's shell would."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
_WITHOUT_PYGAME = (
    "import runpy, sys; sys.modules['pygame'] = None; runpy.run_module({!r}, run_name='__main__')"
)


def run_module(module, *arguments, has_pygame=True, **variables):
    """With no display, and none of the variables that quieten pygame or choose SDL's driver."""
    hidden = ("SDL_", "PYGAME_", "DISPLAY", "WAYLAND_DISPLAY")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(hidden)}
    start = ["-m", module] if has_pygame else ["-c", _WITHOUT_PYGAME.format(module)]
    return subprocess.run(
        [sys.executable, "-W", "ignore:trinav is running interpreted", *start, *map(str, arguments)],
        cwd=ROOT,
        env=environment | variables,
        capture_output=True,
        text=True,
        timeout=120,
    )
