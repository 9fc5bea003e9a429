"""What a game holds of its edits: obstacles, terrain and doors."""

from __future__ import annotations

import weakref
from collections.abc import Container, Iterator, Mapping
from typing import Any, TypeVar

from shapely.geometry.base import BaseGeometry

from .._core.handle import Handle
from .._core.read_only import read_only
from ..features import MapObject
from ..geometry.polygon import Polygon, polygon_of
from ..geometry.shapes import Shape
from ..scene.scene import Patch, Scene
from .ids import name_removables

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Register(dict[_Key, _Value]):
    """What a world has of one kind. Each of them knows it only weakly, as a patch does its owner, so that no cycle
    keeps the edits of a dropped world in memory."""


class _Placed(Handle):
    """A shape that is in a world until it is removed. It is a key of `register` for as long."""

    _NOUN: str

    def __init__(self, scene: Scene, shape: Polygon | Patch, register: Register[Any, None]) -> None:
        """A patch is in the scene already."""
        self._scene = scene
        self._register = weakref.ref(register)
        self._is_removed = False
        with scene.lock:
            self._own(shape if isinstance(shape, Patch) else self._place(shape, False))
            register[self] = None

    @property
    def shape(self) -> BaseGeometry:
        """Where it lies, as shapely geometry."""
        return self._patch.shape

    @property
    def removed(self) -> bool:
        """Whether `remove` has been called."""
        return self._is_removed

    def move_to(self, shape: Shape) -> None:
        """Gives it another place or shape."""
        polygon = self._scene.reader.read(shape, f"the {self._NOUN}'s shape")
        with self._scene.lock:
            if self.removed:
                raise ValueError(f"this {self._NOUN} was removed; make another with world.add_{self._NOUN}()")
            old = self._patch
            if polygon.bounds != old.bounds or bytes(polygon.xy) != bytes(old.polygon.xy):
                self._own(self._place(polygon, True))
                self._lift(old)

    def remove(self) -> None:
        """Takes it out of the world. A second call does nothing."""
        with self._scene.lock:
            if not self._is_removed:
                self._is_removed = True
                if register := self._register():
                    del register[self]
                self._lift(self._patch)

    def _move_into(self, scene: Scene) -> None:
        """Goes on in the scene of the world's next level."""
        old, self._scene = self._patch, scene
        self._own(self._place(old.polygon, True) if scene.is_near(old.bounds) else scene.set_aside(old))
        self._patch.settles = old.settles

    def _own(self, patch: Patch) -> None:
        self._patch, patch.owner = patch, weakref.ref(self)

    def _place(self, polygon: Polygon, has_moved: bool) -> Patch:
        raise NotImplementedError

    def _lift(self, patch: Patch) -> None:
        raise NotImplementedError

    def __repr__(self) -> str:
        left, top, right, bottom = self._patch.bounds
        state = ", removed" if self.removed else ""
        return f"<{type(self).__name__} {right - left:g} × {bottom - top:g} px at ({left:g}, {top:g}){state}>"


class Obstacle(_Placed):
    """Something that blocks until it is removed. `World.add_obstacle` makes one."""

    _NOUN = "obstacle"

    def __init__(
        self,
        scene: Scene,
        shape: Polygon | Patch,
        register: Register[Obstacle, None],
        blocks_sight: bool,
        source: MapObject | None = None,
    ) -> None:
        self._blocks_sight = blocks_sight
        self._source = source
        super().__init__(scene, shape, register)

    @property
    def id(self) -> str:
        """What `World.find` knows it by. It is the same after a save and a load."""
        if not self._id:
            name_removables(self._scene)
        return self._id

    @property
    def blocks_sight(self) -> bool:
        """False for one that can be seen through, such as a window, a fence or a pit."""
        return self._blocks_sight

    @property
    def source(self) -> MapObject | None:
        """The map's object that it was made from, if it was loaded as `removable`."""
        return self._source

    def _place(self, polygon: Polygon, has_moved: bool) -> Patch:
        return self._scene.add_obstacle(polygon, weakref.ref(self), None, self._blocks_sight, has_moved)

    def _lift(self, patch: Patch) -> None:
        self._scene.remove_obstacle(patch)


@read_only("name", "cost", cure="remove it, and add another")
class TerrainArea(_Placed):
    """Terrain that was laid in play, on top of any other. `World.add_terrain` makes one."""

    _NOUN = "terrain"

    def __init__(
        self, scene: Scene, polygon: Polygon, register: Register[TerrainArea, None], name: str, cost: float
    ) -> None:
        self.name = name
        self.cost = cost
        super().__init__(scene, polygon, register)

    def _place(self, polygon: Polygon, has_moved: bool) -> Patch:
        return self._scene.add_terrain(polygon, self.name, self.cost)

    def _lift(self, patch: Patch) -> None:
        self._scene.remove_terrain(patch)


@read_only("name", cure="remove the door, and add another")
class Door(Handle):
    """A door, which blocks while it is closed. Find it in `world.doors`."""

    def __init__(self, scene: Scene, name: str, polygon: Polygon, register: Register[str, Door]) -> None:
        #: Its key in `world.doors`.
        self.name = name
        self._scene = scene
        self._id = f"door {name}"
        self._polygon = polygon
        self._register = weakref.ref(register)
        self._is_removed = False
        self._patch: Patch | None = None
        register[name] = self
        scene.door_names.add(name)

    @property
    def shape(self) -> BaseGeometry:
        """What it blocks, as shapely geometry."""
        return self._polygon.geometry

    @property
    def is_open(self) -> bool:
        """Whether one can walk and see through it."""
        return self._patch is None

    @property
    def removed(self) -> bool:
        """Whether `remove` has been called."""
        return self._is_removed

    def open(self) -> None:
        """Opens it, if it is closed."""
        with self._scene.lock:
            if self._patch is not None:
                patch, self._patch = self._patch, None
                self._scene.remove_obstacle(patch)

    def close(self) -> None:
        """Closes it, if it is open. Whoever stands in it steps out by the nearest side."""
        with self._scene.lock:
            if self.removed:
                raise ValueError("this door was removed; make another with world.add_door()")
            if self._patch is None:
                self._patch = self._scene.add_obstacle(self._polygon, weakref.ref(self), self.name)

    def toggle(self) -> None:
        """Opens it if it is closed, and closes it if it is open."""
        with self._scene.lock:
            self.close() if self.is_open else self.open()

    def remove(self) -> None:
        """Takes it out of the world, which leaves the way open. A second call does nothing."""
        with self._scene.lock:
            if not self.removed:
                self.open()
                self._is_removed = True
                if register := self._register():
                    del register[self.name]

    def __repr__(self) -> str:
        return f"<Door {self.name!r}, {'removed' if self.removed else 'open' if self.is_open else 'closed'}>"


class Doors(Mapping[str, Door]):
    """A world's doors by name. A name that repeats is numbered: "gate", "gate 2", "gate 3"."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._doors = Register[str, Door]()
        self._numbers: dict[str, int] = {}
        plans = [plan for plan in scene.level.doors if not plan.shape.is_empty]
        given = {plan.name for plan in plans}
        for plan in plans:
            self._add(polygon_of(plan.shape), plan.name, plan.is_open, given)

    def _add(self, polygon: Polygon, wanted: str, is_open: bool, reserved: Container[str] = ()) -> Door:
        name = stem = wanted or "door"
        while name in self._doors or (name != wanted and name in reserved):
            self._numbers[stem] = self._numbers.get(stem, 1) + 1
            name = f"{stem} {self._numbers[stem]}"
        door = Door(self._scene, name, polygon, self._doors)
        if not is_open:
            door.close()
        return door

    def __getitem__(self, name: str) -> Door:
        if name not in self._doors:
            raise KeyError(f"the map has no door {name!r}; its doors are: {', '.join(self) or 'none'}")
        return self._doors[name]

    def __iter__(self) -> Iterator[str]:
        return iter(tuple(self._doors))

    def __len__(self) -> int:
        return len(self._doors)

    def __repr__(self) -> str:
        return repr(self._doors)
