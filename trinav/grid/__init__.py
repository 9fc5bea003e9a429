"""Level -> cells -> paths.

frame      where the cells lie, and the terrain of each
raster     walls -> the cells and steps that they close
board      closed cells -> the steps and jumps from each cell
islands    which cells are connected
walls      the exact walls, for whatever lies between cell centres
ends       a point -> the cell that it joins
links      links -> hops between cells
landmarks  a sharper estimate for cluttered maps
ground     keeps the six above in step with a scene's edits
rules      what moving costs, for one choice of terrain costs
frontier   Dijkstra, A* and jump point search
route      cells -> turning points -> a smoothed path
search     one query, from its ends to its path, in resumable steps
workshop   what one grid's searches share
grid       the public class

Inside this package, lengths are in cells, and a ring of closed cells surrounds the map: cell (x, y) covers
[x, x + 1] × [y, y + 1], its number is `y * width + x`, and the map's first cell is (1, 1).
"""

from .grid import Grid

__all__ = ["Grid"]
