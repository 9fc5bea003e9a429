"""The parts of a floor that are joined on foot. `label` gives a point's part, or None if it is in none."""

import numpy as np
import shapely


class Areas:
    """The parts of a shape. A point counts as in one if it is within `slack` of it."""

    def __init__(self, shape, slack):
        self.shape, self._parts, self._slack = shape, shapely.get_parts(shape), slack

    def label(self, point):
        found = np.flatnonzero(shapely.dwithin(self._parts, shapely.points(point), self._slack))
        return int(found[0]) if len(found) == 1 else None

    def labels(self, points):
        """Of the parts that hold any of an array of points."""
        return {n for n, part in enumerate(self._parts) if shapely.contains_xy(part, *points.T).any()}


class Islands:
    """The groups of open cells that are joined by their sides."""

    def __init__(self, cells, is_open):
        self.cells, self._labels = cells, {}
        is_open = is_open.tolist()
        for first in range(len(is_open)):
            pending = [first]
            while pending:
                cell = pending.pop()
                if is_open[cell] and cell not in self._labels:
                    self._labels[cell] = first
                    pending += cells.beside[cell]

    def label(self, point):
        cell = self.cells.at(point)
        return self._labels.get(cell) if shapely.intersects_xy(self.cells.outlines[cell], *point) else None

    def labels(self, points):
        return {self.label(point) for point in points} - {None}

    def lets_pass(self, label, count):
        """Whether that many bodies, one in a cell, can get from any places on an island to any others.

        They can if it has a fork, and more free cells than its longest corridor has (Kornhauser and others, 1984).
        """
        island = {cell for cell, each in self._labels.items() if each == label}
        lanes = np.zeros(len(self.cells.beside), bool)
        for cell in island:
            lanes[cell] = len(island.intersection(self.cells.beside[cell])) <= 2
        corridors = list(Islands(self.cells, lanes)._labels.values())
        longest = max(map(corridors.count, set(corridors)), default=0)
        return len(corridors) < len(island) and len(island) - count >= longest + 3
