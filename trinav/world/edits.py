"""What a game holds of its edits, such as obstacles and doors. Pickles name these classes and `removed_edit`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from shapely.geometry.base import BaseGeometry

from .._core.handle import WORLD, Handle, blank
from .._core.read_only import read_only
from ..features import MapObject
from ..geometry.polygon import polygon_of
from ..geometry.shapes import Shape
from .placed import DoorRegister, PlacedDoor, PlacedFixture, PlacedObstacle, PlacedTerrain

_Placed = TypeVar("_Placed", PlacedObstacle, PlacedTerrain, PlacedDoor, PlacedFixture)


class _Edit(Handle, Generic[_Placed]):
    """A shape that is in a world until it is removed."""

    #: What `removed_edit` takes after the shape.
    _FIELDS: ClassVar[tuple[str, ...]]
    _placed: _Placed

    @property
    def id(self) -> str:
        """What `World.find` knows it by. It is the same after a save and a load."""
        return self._id or self._placed.id

    @property
    def shape(self) -> BaseGeometry:
        """Where it lies, as shapely geometry."""
        return self._placed.polygon.geometry

    @property
    def removed(self) -> bool:
        """Whether `remove` has been called."""
        return self._placed.is_removed

    def remove(self) -> None:
        """Takes it out of the world. A second call does nothing."""
        with self._placed.lock:
            self._placed.remove()

    def __reduce__(self) -> tuple[Any, ...]:
        """As `pickling` describes."""
        fields = {
            name: each for name, each in vars(self).items() if name[0] != "_" and name not in self._FIELDS
        }
        scene = self._placed.scene
        if scene is not None and (world := scene.shared.get(WORLD)) is not None:
            return blank, (type(self),), {**fields, "_world": world}
        return (
            removed_edit,
            (type(self), self.shape, *[getattr(self, name) for name in self._FIELDS]),
            {**fields, "_id": self.id},
        )

    def __repr__(self) -> str:
        left, top, right, bottom = self._placed.polygon.bounds
        state = ", removed" if self.removed else ""
        return f"<{type(self).__name__} {right - left:g} × {bottom - top:g} px at ({left:g}, {top:g}){state}>"


class _Movable(_Edit[_Placed]):
    def move_to(self, shape: Shape) -> None:
        """Gives it another place or shape."""
        with self._placed.lock:
            self._placed.move_to(shape)


class Obstacle(_Movable[PlacedObstacle]):
    """Something that blocks until it is removed. `World.add_obstacle` makes one."""

    _FIELDS = ("blocks_sight", "source")

    def __init__(self, placed: PlacedObstacle) -> None:
        self._placed = placed

    @property
    def blocks_sight(self) -> bool:
        """False for one that can be seen through, such as a window, a fence or a pit."""
        return self._placed.blocks_sight

    @property
    def source(self) -> MapObject | None:
        """The map's object that it was made from, if it was loaded as `removable`."""
        return self._placed.source


@read_only("name", "cost", "blocks_sight", cure="remove it, and add another")
class TerrainArea(_Movable[PlacedTerrain]):
    """Terrain that was laid in play, on top of any other. `World.add_terrain` makes one."""

    _FIELDS = ("name", "cost", "blocks_sight")

    def __init__(self, placed: PlacedTerrain) -> None:
        self._placed = placed
        self.name, self.cost, self.blocks_sight = placed.name, placed.cost, placed.blocks_sight


@read_only("name", cure="remove the door, and add another")
class Door(_Edit[PlacedDoor]):
    """A door, which blocks while it is closed. Find it in `world.doors`."""

    _FIELDS = ("name",)

    def __init__(self, placed: PlacedDoor) -> None:
        self._placed = placed
        #: Its key in `world.doors`.
        self.name = placed.name

    @property
    def is_open(self) -> bool:
        """Whether one can walk and see through it."""
        return self._placed.is_open

    def open(self) -> None:
        """Opens it, if it is closed."""
        with self._placed.lock:
            self._placed.open()

    def close(self) -> None:
        """Closes it, if it is open. Whoever stands in it steps out by the nearest side."""
        with self._placed.lock:
            self._placed.close()

    def toggle(self) -> None:
        """Opens it if it is closed, and closes it if it is open."""
        with self._placed.lock:
            self.close() if self.is_open else self.open()

    def __repr__(self) -> str:
        return f"<Door {self.name!r}, {'removed' if self.removed else 'open' if self.is_open else 'closed'}>"


class _Fixture(_Edit[PlacedFixture]):
    _FIELDS = ()

    def __init__(self, placed: PlacedFixture) -> None:
        self._placed = placed


class Platform(_Fixture):
    """A one-way platform in a side view. `World.add_platform` makes one."""


class Ladder(_Fixture):
    """An area that is climbed in a side view. `World.add_ladder` makes one."""


def fixture_handle(placed: PlacedFixture) -> Platform | Ladder:
    """The handle that the game is given."""
    return Ladder(placed) if placed.noun == "ladder" else Platform(placed)


class Doors(Mapping[str, Door]):
    """A world's doors by name. A name that repeats is numbered: "gate", "gate 2", "gate 3"."""

    def __init__(self, register: DoorRegister[Door]) -> None:
        self._doors = register.by_name
        self._register = register

    def __getitem__(self, name: str) -> Door:
        if name not in self._doors:
            raise KeyError(f"the map has no door {name!r}; its doors are: {', '.join(self) or 'none'}")
        return self._doors[name]

    def __iter__(self) -> Iterator[str]:
        return iter(tuple(self._doors))

    def __len__(self) -> int:
        return len(self._doors)

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("world.doors cannot be copied or pickled; copy the world, and take its doors")

    def __repr__(self) -> str:
        return repr(self._doors)


def removed_edit(kind: type[Handle], shape: BaseGeometry, *fields: Any) -> Handle:
    """An edit that is in no world."""
    polygon = polygon_of(shape)
    edit: Obstacle | TerrainArea | Door | Platform | Ladder
    if kind is Obstacle:
        placed = PlacedObstacle(polygon)
        placed.blocks_sight, placed.source = fields
        edit = Obstacle(placed)
    elif kind is TerrainArea:
        edit = TerrainArea(PlacedTerrain(polygon, "", *fields))
    elif kind in (Platform, Ladder):
        edit = fixture_handle(PlacedFixture(polygon, "", kind.__name__.lower()))
    else:
        edit = Door(PlacedDoor(polygon, fields[0], True))
    edit.remove()
    return edit
