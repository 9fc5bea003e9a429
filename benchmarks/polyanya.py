"""Times the authors' C++ Polyanya, or estimates its time where the program is not at hand."""

import csv
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from .maps import read_movingai
from .peers import PEERS
from .timing import mean_us


def measured_us(program: Path, folder: Path, name: str, runs: int) -> float:
    """The mean µs of the search alone over the queries in `NAME.centres`.

    The program times each query by the wall clock, so each counts with its best time of several runs.
    """
    queries = np.loadtxt(folder / f"{name}.centres")
    times = []
    with tempfile.TemporaryDirectory() as scratch:
        scenario = Path(scratch, "centres.scen")
        lines = [f"0 {name} 0 0 {' '.join(map(str, query))}\n" for query in queries.tolist()]
        scenario.write_text("version 1\n" + "".join(lines), encoding="ascii")
        for _ in range(runs):
            command = [program, folder / f"{name}.mesh", scenario]
            output = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
            rows = list(csv.DictReader(output.splitlines(), delimiter=";"))
            if not np.allclose([float(row["length"]) for row in rows], queries[:, 4]):
                raise RuntimeError(f"{program} gives other lengths than {name}.centres")
            times.append([float(row["micro"]) for row in rows])
    return float(np.min(times, axis=0).mean())


def estimated_us(folder: Path, name: str) -> float:
    """The time of pyastar2d here, scaled by how the two compare in the folder's `peers.tsv`."""
    with (folder / "peers.tsv").open(encoding="ascii") as file:
        row = next(row for row in csv.DictReader(file, delimiter="\t") if row["map"] == name)
    cells = np.loadtxt(folder / f"{name}.centres")[::10, :4].astype(int).tolist()
    ask = PEERS["pyastar2d"](read_movingai(folder / f"{name}.map"))
    here = mean_us(ask, [((sx, sy), (gx, gy)) for sx, sy, gx, gy in cells])
    return here * float(row["polyanya_us"]) / float(row["pyastar2d_us"])
