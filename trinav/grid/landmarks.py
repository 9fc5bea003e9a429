"""Landmarks: true distances from the map's four corners, which sharpen the estimate on cluttered ground.

Where there is a wall every few cells, jumps are short, and a path is well longer than its octile distance.
No walk between two cells costs less than the difference of their distances from a landmark. Obstacles only
lengthen walks, so that stays true while they come and go; new floor ends it.
"""

from __future__ import annotations

from .._core.buffers import floats, ints
from .islands import Islands
from .jump_table import JumpTable

_FAR = 1e300


class Landmarks:
    """The distances over one island. Cells on other islands have zeros, which bound nothing."""

    def __init__(self, table: JumpTable, straight: float, diagonal: float) -> None:
        self.table = table
        self.straight, self.diagonal = straight, diagonal
        #: Four for each cell.
        self.distances = floats(4 * table.width * table.height)

    def measure(self, corner: int, islands: Islands, island: int) -> None:
        """Fills in the distances from the island's nearest cell to one of the corners, 0 to 3."""
        table = self.table
        count = table.width * table.height
        source = islands.nearest((corner & 1) * table.width, (corner >> 1) * table.height, {island})
        # With two move costs, Dijkstra's search needs no heap: a queue for each kind of move stays in order.
        # The diagonal moves' queue is the array's second half. No cell enters either one twice.
        queue, costs = ints(2 * count), floats(count, _FAR)
        queue[0], costs[source] = source, 0.0
        head, tail, diagonal_head, diagonal_tail = 0, 1, count, count
        while head < tail or diagonal_head < diagonal_tail:
            if head == tail or (
                diagonal_head < diagonal_tail and costs[queue[diagonal_head]] < costs[queue[head]]
            ):
                cell = queue[diagonal_head]
                diagonal_head += 1
            else:
                cell = queue[head]
                head += 1
            self.distances[4 * cell + corner] = cost = costs[cell]
            moves = table.moves[cell]
            for direction in range(0, 8, 2):
                neighbour = cell + table.offsets[direction]
                if (moves >> direction) & (cost + self.straight < costs[neighbour]):
                    costs[neighbour] = cost + self.straight
                    queue[tail] = neighbour
                    tail += 1
                neighbour = cell + table.offsets[direction + 1]
                if (moves >> direction + 1) & (cost + self.diagonal < costs[neighbour]):
                    costs[neighbour] = cost + self.diagonal
                    queue[diagonal_tail] = neighbour
                    diagonal_tail += 1
