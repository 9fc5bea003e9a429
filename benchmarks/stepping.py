"""Times agents that step: `python -m benchmarks.stepping [--pibt PROGRAM]`.

PROGRAM wraps the PIBT of LaCAM3. It is given a map in the MovingAI format, a file with `y * width + x` for each
agent's start and goal on a line, and a number of steps. It prints the moves made, the CPU ms in `set_new_config`, the
CPU ms for its tables of distances, and how many agents have been at their goals.
"""

import argparse
import gc
import statistics
import subprocess
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

import trinav

from . import maps
from .timing import print_table

Row = list[object]
TILE, SPEED = 16, 64
#: The steps over which the two are compared, and the runs of which the best counts.
STEPS, RUNS = 60, 5


def trips(blocked: maps.Blocked, count: int) -> list[tuple[maps.Cell, maps.Cell]]:
    """No two have the same start, or the same goal."""
    found: dict[maps.Cell, maps.Cell] = {}
    goals = set()
    for start, goal in maps.connected_pairs(blocked, 3 * count):
        if start not in found and goal not in goals:
            found[start] = goal
            goals.add(goal)
    return list(found.items())[:count]


def centre(cell: maps.Cell) -> tuple[float, float]:
    """In pixels."""
    return (TILE * (cell[0] + 0.5), TILE * (cell[1] + 0.5))


def timed(job: Callable[[], object]) -> float:
    """In ms."""
    started = time.process_time()
    job()
    return (time.process_time() - started) * 1000


def own_run(blocked: maps.Blocked, pairs: list[tuple[maps.Cell, maps.Cell]]) -> tuple[int, float, float, int]:
    """The same four figures as the program's. Each update is one step, and all paths are found before the first."""
    world = trinav.World(trinav.Level.from_array(blocked, TILE), budget_steps=10**9)
    agents = [
        world.add_agent(centre(start), speed=SPEED, method="steps", diagonal=False) for start, _ in pairs
    ]
    searching = timed(
        lambda: (
            [agent.go_to(centre(goal)) for agent, (_, goal) in zip(agents, pairs, strict=True)],
            world.update(0),
        )
    )
    moves, used, events = 0.0, 0.0, []
    for _ in range(STEPS):
        before = world.positions
        used += timed(lambda: events.extend(world.update(TILE / SPEED)))
        moves += np.abs(world.positions - before).sum() / TILE
    return round(moves), used, searching, sum(event.kind == "arrived" for event in events)


def peer_run(
    program: Path, blocked: maps.Blocked, pairs: list[tuple[maps.Cell, maps.Cell]]
) -> tuple[int, float, float, int]:
    """Runs the program once."""
    height, width = blocked.shape
    with tempfile.TemporaryDirectory() as folder:
        rows = ["".join(row) for row in np.where(blocked, "@", ".").tolist()]
        lines = ["type octile", f"height {height}", f"width {width}", "map", *rows]
        Path(folder, "map").write_text("\n".join(lines) + "\n", encoding="ascii")
        np.savetxt(Path(folder, "pairs"), np.array(pairs) @ (1, width), "%d")
        command = [str(program), f"{folder}/map", f"{folder}/pairs", str(STEPS)]
        words = subprocess.run(
            command, capture_output=True, text=True, check=True, timeout=120
        ).stdout.split()
    return int(words[0]), float(words[1]), float(words[2]), int(words[3])


def beside_pibt(program: Path | None) -> Iterator[Row]:
    """1,000 agents that step four ways."""
    for name, blocked in (
        ("rooms 128", maps.rooms(128)),
        ("forest 128", maps.forest(128)),
        ("cave 256", maps.cave(256)),
    ):
        pairs = trips(blocked, 1000)
        own, peer = [], []
        for _ in range(RUNS):
            own.append(own_run(blocked, pairs))
            peer += [peer_run(program, blocked, pairs)] if program else []
        row: Row = [name]
        for with_searches in False, True:
            ours, theirs = (
                max([run[0] / (run[1] + with_searches * run[2]) for run in runs], default=None)
                for runs in (own, peer)
            )
            row += [ours, theirs, ours / theirs if ours and theirs else None]
        yield [*row, own[0][3], peer[0][3] if peer else None]


def in_frames() -> Iterator[Row]:
    """Ten seconds at 60 frames a second, from the orders on, under the default budget."""
    for name, blocked, count, follows in [
        ("own goals, rooms 128", maps.rooms(128), 1000, False),
        ("own goals, cave 300", maps.cave(300), 500, False),
        ("own goals, rooms 1024", maps.rooms(1024), 100, False),
        ("following one at 96 px, forest 128", maps.forest(128), 500, True),
    ]:
        times, set_off = _play(blocked, count, follows)
        tracemalloc.start()
        kilobytes = _play(blocked, count, follows, weighs=True)[1]
        tracemalloc.stop()
        yield [count, name, statistics.mean(times), max(times), set_off or None, kilobytes]


def _play(
    blocked: maps.Blocked, count: int, follows: bool, weighs: bool = False
) -> tuple[list[float], float]:
    """The frames' times; and the seconds until all have set off, or else the kB that each one's way takes."""
    world, pairs = trinav.World(trinav.Level.from_array(blocked, TILE)), trips(blocked, count)
    agents = [world.add_agent(centre(start), speed=SPEED, method="steps") for start, _ in pairs]
    before, starts = tracemalloc.get_traced_memory()[0], world.positions
    for agent, (_, goal) in zip(agents, pairs, strict=True):
        agent.follow(agents[0], 96) if follows and agent is not agents[0] else agent.go_to(centre(goal))
    times, has_moved, set_off = [], np.zeros(count, bool), 0.0
    for frame in range(600):
        times.append(timed(lambda: world.update(1 / 60)))
        now_moved = (world.positions != starts).any(axis=1)
        if not follows and (now_moved & ~has_moved).any():
            set_off = (frame + 1) / 60
        has_moved |= now_moved
    return times, (tracemalloc.get_traced_memory()[0] - before) / count / 1000 if weighs else set_off


def main() -> None:
    """Prints two tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pibt", type=Path, metavar="PROGRAM")
    program = parser.parse_args().pibt
    gc.disable()
    stepping = ["trinav", "PIBT", "Times faster"]
    header = [
        "Moves a ms",
        *stepping,
        *[f"{each}, with searches" for each in stepping],
        "Arrived",
        "Arrived, PIBT",
    ]
    print_table(header, beside_pibt(program))
    print_table(["Agents", "Scene", "Mean, ms", "Worst frame", "All set off, s", "kB an agent"], in_frames())


if __name__ == "__main__":
    main()
