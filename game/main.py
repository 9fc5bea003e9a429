"""The trinav-demo command: its arguments, and its errors, each of which is one line."""

import argparse
import contextlib
import os
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import trinav

from .files import ASSETS, find_map
from .layers import LayerChoice
from .stage import NAMES, Options, Stage, one_line

#: How long a screenshot waits if no number of frames is given.
SCREENSHOT_FRAMES = 60
#: The video drivers that show nothing.
UNSEEN = ("offscreen", "dummy")


class DemoError(Exception):
    """An error that the player can correct."""


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    """Reads the command line."""
    own = ", ".join(sorted(file.stem for file in ASSETS.glob("*.tmx")))
    parser = argparse.ArgumentParser(prog="trinav-demo", description="Play the trinav demo, or your own map.")
    add = parser.add_argument
    add(
        "map",
        nargs="?",
        metavar="MAP",
        help=f"a Tiled map or world, a folder of maps, or one of the demo's own: {own}",
    )
    for option, meaning in NAMES.items():
        add(f"--{option}", action="append", metavar="NAME", help=f"{meaning}; may be repeated")
    add("--hitbox", metavar="MODULE:FUNCTION", help="a function that gives each blocking object's shape")
    add("--project", type=Path, metavar="FILE", help="the .tiled-project file (default: the nearest)")
    add("--exits", metavar="MODULE:FUNCTION", help="a function that reads each exit to another map")
    add("--view", choices=("top", "side"), help="how the map is seen (default: as it looks)")
    add("--scale", type=float, default=1, help="enlarge the map's coordinates by this factor")
    add("--radius", type=float, help="the player's radius in pixels (default: about a third of a tile)")
    add("--compare", action="store_true", help="start with the comparison on")
    add("--frames", type=int, metavar="N", help="run N frames unattended and stop; needs no display")
    add("--screenshot", type=Path, metavar="FILE", help="save the last frame, as a PNG for example")
    add("--version", action="version", version=f"%(prog)s {trinav.__version__}")
    options = parser.parse_args(arguments)
    if options.frames is None and options.screenshot:
        options.frames = SCREENSHOT_FRAMES
    return options


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the demo, and gives the exit code."""
    options = parse(arguments)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        _check(options)
        _play(options)
    except (DemoError, ValueError, OSError) as error:
        print("trinav-demo:", one_line(str(error)), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _check(options: argparse.Namespace) -> None:
    if find_spec("pygame") is None:
        raise DemoError("the demo needs pygame; install it with: pip install pygame-ce")
    if options.frames is not None and options.frames < 0:
        raise DemoError(f"--frames must be 0 or more, not {options.frames}")


def _find_display(is_unattended: bool) -> None:
    """Starts SDL's video. An unattended run needs no display, but any other run without one is refused."""
    import pygame

    may_be_unseen = is_unattended or os.environ.get("SDL_VIDEODRIVER")
    desktops = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    if sys.platform == "linux" and not any(map(os.environ.get, desktops)):
        # SDL prints errors if it finds no desktop. It may still be able to draw on the console.
        os.environ["SDL_VIDEODRIVER"] = "dummy" if is_unattended else "kmsdrm"
    with contextlib.suppress(pygame.error):
        pygame.display.init()
    if not may_be_unseen and (not pygame.display.get_init() or pygame.display.get_driver() in UNSEEN):
        raise DemoError("there is no display to open a window on; try --frames 60 --screenshot demo.png")


def _read(options: argparse.Namespace, reading: Options) -> tuple[Stage | None, LayerChoice | None]:
    """The map to play, or its layers if it is refused or in doubt and somebody is there to choose."""
    file, is_attended = find_map(options.map), options.frames is None
    can_choose = is_attended and not file.is_dir()
    try:
        stage = Stage(file, reading)
    except trinav.MapError as error:
        if not can_choose:
            raise
        choice = LayerChoice(file, reading)
        print("trinav-demo:", one_line(str(error)), file=sys.stderr)
        return None, choice
    for warning in stage.warnings:
        print(f"trinav-demo: warning: {options.map}:", one_line(warning), file=sys.stderr)
    return (None, LayerChoice(file, reading)) if stage.warnings and can_choose else (stage, None)


def _play(options: argparse.Namespace) -> None:
    import pygame

    from .app import App

    reading = Options(**{name: value for name, value in vars(options).items() if name in Options._fields})
    stage, choice = (None, None) if options.map is None else _read(options, reading)
    try:
        _find_display(is_unattended=options.frames is not None)
        app = App(stage, reading)
        if choice:
            app.show_layers(choice)
        app.choices.is_on = options.compare
        app.run(options.frames)
        if options.screenshot:
            with options.screenshot.open("wb") as output:
                pygame.image.save(app.window, output, options.screenshot.suffix or ".png")
    except pygame.error as error:
        raise DemoError(f"pygame: {error}") from error
    finally:
        pygame.quit()
