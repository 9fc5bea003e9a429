"""The demo's frame with 2,000 moving agents, drawing included, and its time to the first frame.

python -m benchmarks.sandbox

With no display it draws to memory, which leaves out only the copy to the screen.
"""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Iterator

import numpy as np

from .timing import print_table

AGENTS = 2000
FRAMES = 600
SCENES = ("All in view", "Close up", "Called to one spot", "Placing 6 crates a second")


def frame_rows() -> Iterator[list[object]]:
    """Times each frame of each scene."""
    from game.app import FPS, App
    from game.files import SANDBOX
    from game.screens.sandbox import SandboxScreen
    from game.stage import Options, Stage

    for scene in SCENES:
        app = App(Stage(SANDBOX, Options()), Options())
        assert isinstance(app.screen, SandboxScreen)
        sandbox = app.screen.play
        app.screen.camera.zoom_by(0 if scene == "Close up" else -9)
        sandbox.add_batch(AGENTS)
        app.run(3 * FPS)
        if scene == "Called to one spot":
            sandbox.send(sandbox.thief.agent.position)
        times, moving = [], []
        for frame in range(FRAMES):
            started = time.thread_time()
            if scene == SCENES[-1] and frame % 10 == 0:
                sandbox.place_crate(sandbox.crowd[frame].position)
            app.frame(1 / FPS)
            times.append(1000 * (time.thread_time() - started))
            moving.append(np.count_nonzero(np.hypot(*sandbox.world.velocities.T) > 1))
        slow = float(np.percentile(times, 99))
        yield [scene, len(sandbox.crowd), round(np.mean(moving)), float(np.mean(times)), slow, max(times)]


def first_frame_seconds(*arguments: str) -> float:
    """The CPU time of a new process that draws one frame and stops: the least of three."""
    times = []
    for _ in range(3):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, "-m", "game", *arguments, "--frames", "1"], check=True)
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times)


def main() -> None:
    """Prints both tables."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    print_table(
        ["Sandbox, 1280 × 720", "Agents", "Moving", "Mean ms", "99th percentile", "Worst"], frame_rows()
    )
    starts = {"Title screen": (), "gallery": ("gallery",), "sandbox": ("sandbox",)}
    print_table(
        ["Start", "Seconds to the first frame"],
        ([name, first_frame_seconds(*arguments)] for name, arguments in starts.items()),
    )


if __name__ == "__main__":
    main()
