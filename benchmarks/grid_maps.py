"""Maps with terrain and links, to time grids on."""

import numpy as np
from numpy.typing import NDArray

import trinav

from .maps import Blocked

Costs = NDArray[np.float64]


def country(size: int, seed: int = 1) -> tuple[Blocked, Costs]:
    """Cliffs, woods of cost 2, swamps of cost 4 and roads of cost 0.5. Gives the walls and each tile's cost."""
    rng = np.random.default_rng(seed)
    waves = np.add.outer(np.fft.fftfreq(size) ** 2, np.fft.fftfreq(size) ** 2)

    def patches(blur: float, share: float) -> Blocked:
        noise = np.fft.ifft2(
            np.fft.fft2(rng.normal(size=(size, size))) * np.exp(-2 * (np.pi * blur) ** 2 * waves)
        )
        return np.asarray(noise.real > np.quantile(noise.real, 1 - share))

    blocked, cost = patches(3, 0.2), np.ones((size, size))
    cost[patches(3, 0.25)] = 2
    cost[patches(4, 0.12)] = 4
    cost[8::24] = cost[:, 8::24] = 0.5
    return blocked, cost


def weighted_level(blocked: Blocked, cost: Costs, cell_size: float = 1) -> trinav.Level:
    """A level with one terrain for each cost but 1, named for that cost."""
    terrain = [
        trinav.Terrain(
            trinav.Level.from_array((cost != each) | blocked, cell_size).walkable, each, f"{each:g}"
        )
        for each in np.unique(cost[~blocked]).tolist()
        if each != 1
    ]
    return trinav.Level.from_array(blocked, cell_size, terrain=terrain)


def ladders(blocked: Blocked, count: int, seed: int = 1) -> list[trinav.Link]:
    """Links over walls that are one cell thick, for cells of size 1."""
    places = np.argwhere(blocked[:, 1:-1] & ~blocked[:, :-2] & ~blocked[:, 2:])
    chosen = np.random.default_rng(seed).permutation(places)[:count].tolist()
    return [trinav.Link((x + 0.5, y + 0.5), (x + 2.5, y + 0.5), 3) for y, x in chosen]
