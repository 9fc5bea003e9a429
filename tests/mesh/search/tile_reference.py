"""An independent reference for the least cost on a map of tiles, each with its own cost."""

import numpy as np


class TileReference:
    """Shortest paths over points that divide each tile's sides into equal parts, with straight lines inside a tile.

    Each of its paths can be walked, so it is never below the true least. With 8 parts it is about 0.2% above.
    `costs[y, x]` is infinite for a wall. Places are in tiles.
    """

    def __init__(self, costs, parts=8):
        self.costs, self.parts = costs, parts
        ring = [(x, y) for x in range(parts + 1) for y in range(parts + 1) if {x, y} & {0, parts}]
        self.ring = np.array(ring) / parts
        self.lengths = np.linalg.norm(self.ring[:, None] - self.ring, axis=2)
        self.width = costs.shape[1] * parts + 1
        self.offsets = np.array(ring) @ (1, self.width)
        walls = np.pad(np.isinf(costs), 1, constant_values=True)
        pinches = (walls[:-1, :-1] & walls[1:, 1:]) | (walls[:-1, 1:] & walls[1:, :-1])
        self.is_closed = np.zeros((costs.shape[0] * parts + 1, self.width), bool)
        self.is_closed[::parts, ::parts] = pinches

    def least_costs(self, start, goals):
        """From one place inside a tile to each of some others, which are in other tiles."""
        best = np.full(self.is_closed.size, np.inf)
        points, costs = self._leaving(start)
        best[points] = np.where(self.is_closed.flat[points], np.inf, costs)
        # For each tile, with a frame around them: the least cost that has changed on its sides.
        waiting = np.full(np.add(self.costs.shape, 2), np.inf)
        waiting[int(start[1]) : int(start[1]) + 3, int(start[0]) : int(start[0]) + 3] = 0
        inner, band = waiting[1:-1, 1:-1], 2 * np.median(self.costs[np.isfinite(self.costs)])
        while True:
            inner[np.isinf(self.costs)] = np.inf
            if np.isinf(inner.min()):
                return np.array([(best[points] + costs).min() for points, costs in map(self._leaving, goals)])
            ys, xs = np.nonzero(inner <= inner.min() + band)
            inner[ys, xs] = np.inf
            points = ((ys * self.width + xs) * self.parts)[:, None] + self.offsets
            ways = (best[points][:, :, None] + self.costs[ys, xs, None, None] * self.lengths).min(axis=1)
            is_better = (ways < best[points] * (1 - 1e-9)) & ~self.is_closed.flat[points]
            points, ways = points[is_better], ways[is_better]
            np.minimum.at(best, points, ways)
            y, x = np.divmod(points, self.width)
            for row in (y - 1) // self.parts, y // self.parts:
                for column in (x - 1) // self.parts, x // self.parts:
                    np.minimum.at(waiting, (row + 1, column + 1), ways)

    def _leaving(self, place):
        x, y = int(place[0]), int(place[1])
        lengths = np.linalg.norm(np.add(self.ring, (x, y)) - place, axis=1)
        return (y * self.width + x) * self.parts + self.offsets, self.costs[y, x] * lengths
