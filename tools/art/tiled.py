"""Writes plans as Tiled maps, with the tilesets that they share."""

import math
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np

from . import ground
from .pixels import TILE, Picture, blank, grown, save
from .plans import Place, Plan
from .props import Prop

COLUMNS = 24
FIRST_TILE = 101  # the props come before it
DOOR_THICKNESS = 6


def add(parent: Element, tag: str, **attributes: object) -> Element:
    """A child element."""
    texts = {
        key: f"{value:.6g}" if isinstance(value, float) else str(value) for key, value in attributes.items()
    }
    return SubElement(parent, tag, texts)


def add_properties(parent: Element, **values: bool | float | str) -> None:
    """Custom properties, typed as Tiled types them."""
    holder = add(parent, "properties")
    for name, value in values.items():
        if isinstance(value, str):
            add(holder, "property", name=name, value=value)
        else:
            add(holder, "property", name=name, type=type(value).__name__, value=str(value).lower())


def write(root: Element, file: Path) -> None:
    """Saves a document."""
    indent(root, " ")
    ElementTree(root).write(file, "UTF-8", xml_declaration=True)


def _tileset(name: str, **attributes: object) -> Element:
    return add(Element(""), "tileset", version="1.8", name=name, **attributes)


def _points(points: list[Place]) -> str:
    return " ".join(f"{x * TILE:g},{y * TILE:g}" for x, y in points)


class Tiles:
    """The distinct tiles of all the layers that were cut so far."""

    def __init__(self) -> None:
        self.numbers: dict[bytes, int] = {}
        #: The solid corner of each slanted wall tile.
        self.slants: dict[int, tuple[int, int]] = {}

    def cut(self, picture: Picture) -> list[list[int]]:
        """The gid of each cell of a painted layer."""
        rows = picture.reshape(len(picture) // TILE, TILE, -1, TILE, 4).swapaxes(1, 2)
        return [[self._gid(tile) if tile.any() else 0 for tile in row] for row in rows]

    def _gid(self, tile: Picture) -> int:
        return FIRST_TILE + self.numbers.setdefault(tile.tobytes(), len(self.numbers))

    def save(self, folder: Path) -> None:
        rows = math.ceil(len(self.numbers) / COLUMNS)
        sheet = blank(COLUMNS * TILE, rows * TILE)
        for pixels, number in self.numbers.items():
            y, x = (TILE * place for place in divmod(number, COLUMNS))
            sheet[y : y + TILE, x : x + TILE] = np.frombuffer(pixels, np.uint8).reshape(TILE, TILE, 4)
        save(sheet, folder / "tiles.png")
        root = _tileset("tiles", tilewidth=TILE, tileheight=TILE, tilecount=rows * COLUMNS, columns=COLUMNS)
        add(root, "image", source="tiles.png", width=COLUMNS * TILE, height=rows * TILE)
        for gid, (x, y) in sorted(self.slants.items()):
            shapes = add(add(root, "tile", id=gid - FIRST_TILE), "objectgroup")
            corners: list[Place] = [(x, y), (1 - x, y), (x, 1 - y)]
            add(add(shapes, "object", id=1, x=0, y=0), "polygon", points=_points(corners))
        write(root, folder / "tiles.tsx")


def save_props(props: dict[str, Prop], folder: Path) -> None:
    """A tileset of separate images, each placed by its middle."""
    root = _tileset(
        "props", tilewidth=72, tileheight=72, tilecount=len(props), columns=0, objectalignment="center"
    )
    for number, (name, prop) in enumerate(props.items()):
        save(prop.picture, folder / f"{name}.png")
        tile = add(root, "tile", id=number)
        add(tile, "image", source=f"{name}.png", width=prop.picture.shape[1], height=prop.picture.shape[0])
        if prop.box:
            x, y, width, height = prop.box
            shape = add(add(tile, "objectgroup"), "object", id=1, x=x, y=y, width=width, height=height)
            if prop.is_round:
                add(shape, "ellipse")
    write(root, folder / "props.tsx")


class MapWriter:
    """Builds one map's document."""

    def __init__(self, plan: Plan, tiles: Tiles, props: dict[str, Prop]) -> None:
        self.plan, self.tiles, self.props = plan, tiles, props
        self.cells = np.array([list(row) for row in plan.cells.split()])
        height, width = self.cells.shape
        self.size = {"width": width, "height": height}
        self.root = add(
            Element(""), "map", version="1.8", orientation="orthogonal", renderorder="right-down",
            **self.size, tilewidth=TILE, tileheight=TILE, infinite=0, backgroundcolor=ground.BEYOND[plan.walls],
        )  # fmt: skip
        if plan.hint:
            add_properties(self.root, hint=plan.hint)
        add(self.root, "tileset", firstgid=1, source="art/props.tsx")
        add(self.root, "tileset", firstgid=FIRST_TILE, source="art/tiles.tsx")
        self.layers = self.objects = 0
        self._holder = self.root

    def save(self, file: Path) -> None:
        self._add_ground()
        self._add_props()
        self._add_game()
        if self.plan.upstairs:
            self._add_upstairs(self.plan.upstairs)
        self.root.attrib |= {"nextlayerid": str(self.layers + 1), "nextobjectid": str(self.objects + 1)}
        write(self.root, file)

    def _add_upstairs(self, plan: Plan) -> None:
        layer = self._add_layer("objectgroup", "Stairs")
        for (left, top), (right, bottom) in self.plan.stairs:
            size = {"width": (right - left) * TILE, "height": (bottom - top) * TILE}
            self._add_object(layer, (left, top), type="stairs", **size)
        self._holder = self._add_layer("group", "Upstairs")
        add_properties(self._holder, storey="upstairs")
        rows = [list(row) for row in plan.cells.split()]
        self.plan, self.cells = plan, np.full_like(self.cells, "_")
        self.cells[: len(rows)] = rows
        self._add_ground()
        self._add_props()
        self._add_game()

    def _add_ground(self) -> None:
        cells = self.cells
        floor, other = (ground.spread(ground.FLOORS[name], cells) for name in self.plan.floors)
        second = cells == ","
        second |= (cells == "/") & grown(second)
        floor[ground.pixels_of(second)] = other[ground.pixels_of(second)]
        self._add_tiles("Floor", floor)
        self._add_tiles("Carpet", ground.paint_carpet(cells))
        self._add_tiles("Gravel", ground.paint_gravel(cells))
        self._add_tiles("swamp", ground.paint_swamp(cells), cost=3.0)
        self._add_tiles("Shadows", ground.paint_shadows(cells))
        gids = self._add_tiles("Walls", ground.paint_walls(cells, self.plan.walls), collides=True)
        for y, x in np.argwhere(cells == "/"):
            self.tiles.slants[gids[y][x]] = ground.solid_corner(cells, x, y)

    def _add_tiles(self, name: str, picture: Picture, **properties: bool | float) -> list[list[int]]:
        picture[ground.pixels_of(self.cells == "_")] = 0
        gids = self.tiles.cut(picture)
        if picture.any():
            layer = self._add_layer("layer", name, **self.size)
            if properties:
                add_properties(layer, **properties)
            rows = ",\n".join(",".join(map(str, row)) for row in gids)
            add(layer, "data", encoding="csv").text = f"\n{rows}\n"
        return gids

    def _add_props(self) -> None:
        layer = self._add_layer("objectgroup", "Props", draworder="index")
        for name, places in self.plan.props.items():
            for x, y, *angle in places:
                self._add_prop(layer, name, (x, y), rotation=angle[0] if angle else 0)

    def _add_game(self) -> None:
        plan, layer = self.plan, self._add_layer("objectgroup", "Game")
        for name, place in (("player", plan.player), ("exit", plan.exit)):
            if place:
                add(self._add_object(layer, place, name=name, type=name), "point")
        for number, place in enumerate(plan.gems, 1):
            self._add_prop(layer, "jewel", place, name=f"gem{number}", type="gem")
        for number, (kind, route) in enumerate(plan.guards, 1):
            self._add_line(layer, route, name=f"{kind}{number}", type=kind)
        for number, ends in enumerate(plan.portals, 1):
            self._add_line(layer, list(ends), name=f"portal{number}", type="link")
        for number, ((left, top), (right, bottom)) in enumerate(plan.doors, 1):
            width, height = (max(span * TILE, DOOR_THICKNESS) for span in (right - left, bottom - top))
            corner = ((left + right - width / TILE) / 2, (top + bottom - height / TILE) / 2)
            door = self._add_object(
                layer, corner, name=f"door{number}", type="door", width=width, height=height
            )
            add_properties(door, open=True)

    def _add_layer(self, tag: str, name: str, **attributes: object) -> Element:
        self.layers += 1
        return add(self._holder, tag, id=self.layers, name=name, **attributes)

    def _add_object(self, layer: Element, place: Place, **attributes: object) -> Element:
        self.objects += 1
        x, y = (round(value * TILE) for value in place)
        return add(layer, "object", id=self.objects, **attributes, x=x, y=y)

    def _add_prop(self, layer: Element, prop: str, place: Place, **attributes: object) -> None:
        height, width = self.props[prop].picture.shape[:2]
        gid = 1 + list(self.props).index(prop)
        self._add_object(layer, place, **attributes, gid=gid, width=width, height=height)

    def _add_line(self, layer: Element, places: list[Place], **attributes: object) -> None:
        steps = [(x - places[0][0], y - places[0][1]) for x, y in places]
        add(self._add_object(layer, places[0], **attributes), "polyline", points=_points(steps))
