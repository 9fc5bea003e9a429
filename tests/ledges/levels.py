"""Side views of tiles, from text or by chance: # wall, = one-way platform, H ladder, ^ spikes, / and \\ slopes."""

import random

import shapely

import trinav

TILE = 16
SIZE = (12, 26)


def boxes(rows, mark):
    return [
        (x * TILE, y * TILE, TILE, TILE) for y, row in enumerate(rows) for x, c in enumerate(row) if c == mark
    ]


def level_of(rows, **more):
    level = trinav.Level.from_array([[c == "#" for c in row] for row in rows], TILE)
    slopes = [shapely.Polygon([(x, y + h), (x + w, y + h), (x + w, y)]) for x, y, w, h in boxes(rows, "/")]
    slopes += [shapely.Polygon([(x, y + h), (x + w, y + h), (x, y)]) for x, y, w, h in boxes(rows, "\\")]
    return trinav.Level(
        level.walkable.difference(shapely.union_all(slopes)) if slopes else level.walkable,
        bounds=level.bounds,
        tile_size=level.tile_size,
        terrain=[trinav.Terrain((x, y + h / 2, w, h / 2), None, "spikes") for x, y, w, h in boxes(rows, "^")],
        platforms=[(x, y, w, 4) for x, y, w, _ in boxes(rows, "=")],
        ladders=boxes(rows, "H"),
        **more,
    )


def stand(column, row):
    """The centre of a body that stands on top of that tile."""
    return (column * TILE + TILE / 2, row * TILE - SIZE[1] / 2)


def generate(seed, width=40, height=26, marks="#=H^", tiles_a_piece=45):
    chance = random.Random(seed)
    cells = [[" "] * width for _ in range(height)]

    def fill(x, y, wide, tall, mark):
        for row in range(max(y, 0), min(y + tall, height)):
            for column in range(max(x, 0), min(x + wide, width)):
                if mark == "#" or cells[row][column] == " ":
                    cells[row][column] = mark

    x = 0
    while x < width:
        run, tall = chance.randint(3, 12), chance.randint(1, 3)
        fill(x, height - tall, run, tall, "#")
        x += run + chance.choice([0, 0, 2, 4, 6])
    for _ in range(width * height // tiles_a_piece):
        x, y, roll = chance.randrange(width), chance.randrange(3, height - 3), chance.random()
        if roll < 0.5:
            fill(x, y, chance.randint(2, 8), chance.choice([1, 1, 2]), "#")
        elif roll < 0.62:
            fill(x, y, chance.randint(1, 2), chance.randint(3, 8), "#")
        elif roll < 0.9 and "=" in marks:
            fill(x, y, chance.randint(2, 6), 1, "=")
        elif "H" in marks:
            fill(x, y, 1, chance.randint(4, 12), "H")
    for y in range(1, height - 1):
        for x in range(1, width - 1):
            if cells[y][x] == " " and cells[y + 1][x] == "#":
                sides = cells[y][x - 1] + cells[y][x + 1]
                if "/" in marks and sides in (" #", "# "):
                    cells[y][x] = "/" if sides == " #" else "\\"
                elif "^" in marks and chance.random() < 0.05:
                    cells[y][x] = "^"
    return ["".join(row) for row in cells]


def stands(rows):
    """Above each tile that has room for a body on it."""
    return [
        stand(x, y)
        for y in range(2, len(rows))
        for x in range(len(rows[0]))
        if rows[y][x] in "#=" and rows[y - 1][x] == rows[y - 2][x] == " "
    ]
