"""The square grid and its searches.

Inside this package, lengths are in cells, and a ring of closed cells surrounds the map: cell (x, y) covers
[x, x + 1] × [y, y + 1], its number is `y * width + x`, and the map's first cell is (1, 1).
"""

from .grid import Grid

__all__ = ["Grid"]
