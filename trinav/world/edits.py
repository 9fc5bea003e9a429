"""Obstacles and doors: the things in a world that block for a while."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from shapely.geometry.base import BaseGeometry

from .._core.read_only import read_only
from ..features import DoorPlan
from ..geometry.shapes import Shape, as_area
from ..scene.scene import Scene


def as_patch(scene: Scene, shape: Shape, name: str) -> BaseGeometry:
    """The shape as an area that is not empty."""
    area = as_area(shape, name, scene.level.bounds)
    if area.is_empty:
        raise ValueError(f"{name} covers nothing; give a polygon, a line, or a rect with a size")
    return area


class Obstacle:
    """Something that blocks until it is removed. `World.add_obstacle` makes one."""

    def __init__(self, scene: Scene, shape: Shape, register: dict[Obstacle, None]) -> None:
        self._scene = scene
        self._shape = as_patch(scene, shape, "an obstacle's shape")
        self._register = register
        with scene.lock:
            self._key = scene.add_obstacle(self._shape)
            register[self] = None

    @property
    def shape(self) -> BaseGeometry:
        """Where it stands, as shapely geometry."""
        return self._shape

    @property
    def removed(self) -> bool:
        """Whether `remove` has been called."""
        return self not in self._register

    def move_to(self, shape: Shape) -> None:
        """Gives it another place or shape."""
        area = as_patch(self._scene, shape, "an obstacle's shape")
        with self._scene.lock:
            if self.removed:
                raise ValueError("this obstacle was removed; make another with world.add_obstacle()")
            if area != self._shape:
                old_key, self._key, self._shape = self._key, self._scene.add_obstacle(area), area
                self._scene.remove_obstacle(old_key)

    def remove(self) -> None:
        """Takes it out of the world. A second call does nothing."""
        with self._scene.lock:
            if not self.removed:
                del self._register[self]
                self._scene.remove_obstacle(self._key)

    def __repr__(self) -> str:
        left, top, right, bottom = self._shape.bounds
        state = ", removed" if self.removed else ""
        return f"<Obstacle {right - left:g} × {bottom - top:g} px at ({left:g}, {top:g}){state}>"


@read_only("name", cure="rename it in Tiled")
class Door:
    """A door from the map, which blocks while it is closed. Find it in `world.doors`."""

    def __init__(self, scene: Scene, name: str, plan: DoorPlan) -> None:
        #: Its key in `world.doors`.
        self.name = name
        self._scene = scene
        self._shape = plan.shape
        self._key: int | None = None
        if not plan.is_open:
            self.close()

    @property
    def shape(self) -> BaseGeometry:
        """What it blocks, as shapely geometry."""
        return self._shape

    @property
    def is_open(self) -> bool:
        """Whether one can walk and see through it."""
        return self._key is None

    def open(self) -> None:
        """Opens it, if it is closed."""
        with self._scene.lock:
            if self._key is not None:
                key, self._key = self._key, None
                self._scene.remove_obstacle(key)

    def close(self) -> None:
        """Closes it, if it is open. Whoever stands in it steps out by the nearest side."""
        with self._scene.lock:
            if self._key is None:
                self._key = self._scene.add_obstacle(self._shape)

    def toggle(self) -> None:
        """Opens it if it is closed, and closes it if it is open."""
        with self._scene.lock:
            self.close() if self.is_open else self.open()

    def __repr__(self) -> str:
        return f"<Door {self.name!r}, {'open' if self.is_open else 'closed'}>"


class Doors(Mapping[str, Door]):
    """A world's doors by name. A name that repeats is numbered: "gate", "gate 2", "gate 3"."""

    def __init__(self, scene: Scene, plans: Iterable[DoorPlan]) -> None:
        plans = [plan for plan in plans if not plan.shape.is_empty]
        given = {plan.name for plan in plans}
        numbers: dict[str, int] = {}
        self._doors: dict[str, Door] = {}
        for plan in plans:
            name = stem = plan.name or "door"
            while name in self._doors or (name != plan.name and name in given):
                numbers[stem] = numbers.get(stem, 1) + 1
                name = f"{stem} {numbers[stem]}"
            self._doors[name] = Door(scene, name, plan)

    def __getitem__(self, name: str) -> Door:
        if name not in self._doors:
            raise KeyError(f"the map has no door {name!r}; its doors are: {', '.join(self) or 'none'}")
        return self._doors[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._doors)

    def __len__(self) -> int:
        return len(self._doors)

    def __repr__(self) -> str:
        return repr(self._doors)
