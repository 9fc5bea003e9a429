"""The two parts of tracing an outline that NumPy cannot do: joining runs into regions, and walking rings."""

from __future__ import annotations

from .._core.buffers import Ints


def join_runs(starts: Ints, ends: Ints, stride: int, regions: Ints) -> None:
    """Gives each run of cells the number of the first run in its region, in `regions`.

    Runs are ranges of flat indices, in order, in rows `stride` long. Those that share an edge are joined.
    """
    above = 0
    for run in range(len(starts)):
        regions[run] = run
        while ends[above] <= starts[run] - stride:
            above += 1
        other = above
        while starts[other] < ends[run] - stride:
            mine = run
            while regions[mine] != mine:
                mine = regions[mine]
            theirs = other
            while regions[theirs] != theirs:
                regions[theirs] = regions[regions[theirs]]
                theirs = regions[theirs]
            regions[run] = regions[mine] = regions[theirs] = min(mine, theirs)
            other += 1
    for run in range(len(starts)):
        regions[run] = regions[regions[run]]


def walk_rings(vertical: Ints, order: Ints, ring_starts: Ints) -> int:
    """Lists the corners ring by ring in `order`, each ring from its first corner, and gives the ring count.

    A level edge joins corner `c` to `c ^ 1`, and an upright one to `vertical[c]`, which this uses up.
    """
    count = 0
    rings = 0
    for first in range(0, len(vertical), 2):
        if vertical[first] < 0:
            continue
        ring_starts[rings] = count
        rings += 1
        corner = first
        while vertical[corner] >= 0:
            order[count] = corner
            order[count + 1] = corner ^ 1
            count += 2
            following = vertical[corner ^ 1]
            vertical[corner] = vertical[corner ^ 1] = -1
            corner = following
    return rings
