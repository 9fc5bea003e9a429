"""The grid and its searches.

Inside this package, a ring of closed cells surrounds the map, and there are three kinds of coordinates:

- (x, y) is a place on the *plane*: pixels over `cell_size`, where the map's top left corner is (1, 1).
- (u, v) is a place on the *lattice*, along the cells' own two axes. The cell in column u and row v has its centre
  at (u + 0.5, v + 0.5), and its number is `v * width + u`. For square cells, the lattice is the plane.
- A *tile* is a cell as users number it.
"""

from .grid import Grid

__all__ = ["Grid"]
