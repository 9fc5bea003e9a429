"""Other grid pathfinders, each behind the same call. A peer that is not installed is left out.

`PEERS[name](blocked)` prepares a peer for a map and gives `ask(start_cell, goal_cell)`, with cells as (x, y).
Each is set up for 8-way moves in the way that its own documentation suggests.
"""

from collections.abc import Callable
from importlib.util import find_spec

import numpy as np

from .maps import Blocked, Cell

Ask = Callable[[Cell, Cell], object]


def _pyastar2d(blocked: Blocked) -> Ask:
    import pyastar2d

    weights = np.where(blocked, np.inf, 1).astype(np.float32)
    return lambda start, goal: pyastar2d.astar_path(weights, start[::-1], goal[::-1], allow_diagonal=True)


def _tcod(blocked: Blocked) -> Ask:
    import tcod.path

    finder = tcod.path.AStar(np.ascontiguousarray(~blocked.T, np.int8), diagonal=2**0.5)
    return lambda start, goal: finder.get_path(*start, *goal)


def _nano_astar(blocked: Blocked) -> Ask:
    import nano_astar

    cells = np.ascontiguousarray(blocked, np.uint8)
    return lambda start, goal: nano_astar.astar(cells, start[::-1], goal[::-1], diagonal=True)


def _python_pathfinding(blocked: Blocked) -> Ask:
    from pathfinding.core.diagonal_movement import DiagonalMovement
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder

    grid = Grid(matrix=(~blocked).astype(int).tolist())
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
    return lambda start, goal: finder.find_path(grid.node(*start), grid.node(*goal), grid)[0]


PEERS: dict[str, Callable[[Blocked], Ask]] = {
    name: make
    for name, module, make in [
        ("pyastar2d", "pyastar2d", _pyastar2d),
        ("tcod", "tcod", _tcod),
        ("nano-astar", "nano_astar", _nano_astar),
        ("python-pathfinding", "pathfinding", _python_pathfinding),
    ]
    if find_spec(module)
}
