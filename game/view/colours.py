"""The palette."""

Colour = tuple[int, int, int]

NIGHT = (20, 17, 42)
INK = (23, 19, 38)
PANEL = (33, 29, 60)
EDGE = (84, 85, 125)
DIM = (160, 162, 200)
WHITE = (244, 241, 255)
GOLD = (255, 211, 92)
RED = (255, 90, 95)
GREEN = (107, 224, 138)
PINK = (255, 110, 180)
VIOLET = (178, 132, 255)
WOOD = (190, 130, 72)

#: Sky blue and orange stay apart under each common kind of colour blindness. Their lines differ too.
MESH = (96, 200, 255)
GRID = (255, 160, 20)
