"""Islands: a number for each triangle, which two share exactly when one can walk between them."""

from __future__ import annotations

from ..._core.buffers import Ints, grown, grown_sparse, ints
from ..._core.job import STRIDE, Work
from ..._core.stack import IndexSet
from .triangulation import Triangulation, label_regions

#: After an edit, a flood from it looks this far for the way round, in triangles.
REACH = 4000


class Islands:
    """Updates the numbers near an edit where a short flood shows what happened, and else numbers all again."""

    def __init__(self, mesh: Triangulation) -> None:
        self.mesh = mesh
        self.numbers: Ints = ints(0)
        self.is_current = False
        self._next_number = 0
        self._marks: Ints = ints(0)  # for each triangle, the latest flood to reach it
        self._floods = 0
        self._unreached = 0  # of the triangles that the edit touched, and that have an exit
        self._queue: Ints = ints(0)

    def renew(self, is_wall: Ints) -> None:
        self.numbers = label_regions(self.mesh.twin, is_wall)
        self._next_number = len(self.numbers)
        self.is_current = True

    def renew_in_slices(self, is_wall: Ints) -> Work[None]:
        """It must be given up if the mesh is edited meanwhile. It ends early if something else begins to renew them."""
        self._is_wall = is_wall
        self.numbers = ints(len(self.mesh.kind), -1)
        self._queue = grown_sparse(self._queue, len(self.numbers))
        size = 0
        seed = 0
        island = 0
        self._floods += 1
        own = self._floods
        while not self.is_current and self._floods == own:
            for _ in range(2048):  # about STRIDE steps
                if size:
                    size -= 1
                    triangle = self._queue[size]
                elif seed == len(self.numbers):
                    self.is_current = True
                    break
                elif self.numbers[seed] < 0:
                    self.numbers[seed] = island
                    island += 1
                    triangle = seed
                else:
                    seed += 1
                    continue
                for edge in range(3 * triangle, 3 * triangle + 3):
                    if not self._is_wall[edge] and self.numbers[self.mesh.twin[edge] // 3] < 0:
                        self._queue[size] = self.mesh.twin[edge] // 3
                        self.numbers[self._queue[size]] = self.numbers[triangle]
                        size += 1
            self._next_number = len(self.numbers)
            yield STRIDE

    def mend(self, is_wall: Ints, triangles: IndexSet) -> None:
        """Takes the triangles that an edit made, killed or touched."""
        if self._next_number > 0x7FFFFFFF - triangles.size:
            self.is_current = False
        if self.is_current:
            self.is_current = False
            self._is_wall = is_wall
            self._make_room(triangles.size)
            self._unreached = 0
            for index in range(triangles.size):
                self.numbers[triangles.items[index]] = -1
                self._unreached += self._has_exit(triangles.items[index])
            self.is_current = self._flood_all(triangles) and self._agree(triangles)

    def _flood_all(self, triangles: IndexSet) -> bool:
        """Says no where two floods came to one island but not to each other, so that it may have split."""
        first_flood = self._floods + 1
        claimed = set()
        for index in range(triangles.size):
            if self.numbers[triangles.items[index]] < 0:
                island = self._flood(triangles.items[index], first_flood)
                if island in claimed:
                    return False
                if island >= 0:
                    claimed.add(island)
        return True

    def _flood(self, seed: int, first_flood: int) -> int:
        """Numbers the triangles around a seed. Gives the island that it took them to be on, or -1 if it is sure.

        It is sure once it has met an earlier flood, or has run out of triangles. It need not go on once it has
        joined all that the edit touched.
        """
        self._floods += 1
        self._marks[seed] = self._floods
        self._queue[0] = seed
        size = 1
        head = 0
        old = met = -1
        self._unreached -= self._has_exit(seed)
        while head < size and met < 0 and ((size < REACH and self._unreached > 0) or old < 0):
            first = 3 * self._queue[head]
            head += 1
            for edge in range(first, first + 3):
                beyond = self.mesh.twin[edge] // 3
                if self._is_wall[edge] or self._marks[beyond] == self._floods:
                    continue
                if self._marks[beyond] >= first_flood:
                    met = self.numbers[beyond]
                else:
                    self._unreached -= self.numbers[beyond] < 0
                    old = max(old, self.numbers[beyond])
                    self._marks[beyond] = self._floods
                    self._queue[size] = beyond
                    size += 1
        if met < 0 and head == size:
            self._next_number += 1
            for index in range(size):
                self.numbers[self._queue[index]] = self._next_number
            return -1
        for index in range(size):
            if self.numbers[self._queue[index]] < 0:
                self.numbers[self._queue[index]] = met if met >= 0 else old
        return -1 if met >= 0 else old

    def _has_exit(self, triangle: int) -> bool:
        first = 3 * triangle
        return not (self._is_wall[first] and self._is_wall[first + 1] and self._is_wall[first + 2])

    def _agree(self, triangles: IndexSet) -> bool:
        """Says no where the edit has joined two islands."""
        for index in range(triangles.size):
            first = 3 * triangles.items[index]
            for edge in range(first, first + 3):
                if (
                    not self._is_wall[edge]
                    and self.numbers[self.mesh.twin[edge] // 3] != self.numbers[edge // 3]
                ):
                    return False
        return True

    def _make_room(self, changed: int) -> None:
        count = len(self.mesh.kind)
        if len(self.numbers) < count:
            self.numbers = grown(self.numbers, count)
        if len(self._marks) < count or self._floods > 0x7FFFFFFF - changed:
            self._marks = grown_sparse(ints(0), len(self.numbers))
            self._floods = 0
        if len(self._queue) < REACH + changed + 3:
            self._queue = ints(REACH + 2 * changed + 3)
