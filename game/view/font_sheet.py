"""The layout of the font's image, which `tools.art` draws and `font` reads."""

#: The glyphs, in one row from left to right.
ORDER = "".join(map(chr, range(32, 127))) + "µ×·±"
CELL_WIDTH, HEIGHT = 6, 9
