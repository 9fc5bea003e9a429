"""Times JPS2 of the C++ Warthog library, as its entry to the Grid-based Path Planning Competition builds it."""

import csv
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from .maps import Blocked, Cell


def measured_us(
    program: Path, blocked: Blocked, pairs: list[tuple[Cell, Cell]], lengths: list[float], runs: int
) -> float:
    """The mean µs of a query. Its paths must have those lengths.

    The program times each query by the wall clock, so each counts with its best time of several runs.
    """
    height, width = blocked.shape
    rows = "\n".join("".join(row) for row in np.where(blocked, "@", ".").tolist())
    lines = [f"0 a.map {width} {height} {x} {y} {to_x} {to_y} 0\n" for (x, y), (to_x, to_y) in pairs]
    times = []
    with tempfile.TemporaryDirectory() as scratch:
        header = f"type octile\nheight {height}\nwidth {width}\nmap\n"
        Path(scratch, "a.map").write_text(f"{header}{rows}\n", encoding="ascii")
        Path(scratch, "a.scen").write_text("version 1\n" + "".join(lines), encoding="ascii")
        for _ in range(runs):
            subprocess.run(
                [program.resolve(), "-run", "a.map", "a.scen"], cwd=scratch, check=True, timeout=120
            )
            answers = list(csv.DictReader(Path(scratch, "result.csv").read_text("ascii").splitlines()))
            if not np.allclose([float(answer["path_length"]) for answer in answers], lengths):
                raise RuntimeError(f"{program} gives other lengths than trinav")
            times.append([float(answer["time_cost"]) / 1000 for answer in answers])
    return float(np.min(times, axis=0).mean())
