"""The methods of `World` that edit it."""

from __future__ import annotations

from typing import Any

from shapely.geometry.base import BaseGeometry

from ..geometry.shapes import Shape
from ..scene.scene import Scene
from .edits import Obstacle, as_patch


class EditMethods:
    """A part of `World`."""

    _lock: Any
    _scene: Scene
    _obstacles: dict[Obstacle, None]

    @property
    def obstacles(self) -> tuple[Obstacle, ...]:
        """The obstacles that were added and not removed. Doors are in `doors`."""
        with self._lock:
            return tuple(self._obstacles)

    @property
    def floors(self) -> tuple[BaseGeometry, ...]:
        """The shapes that `add_floor` has made walkable."""
        with self._lock:
            return tuple(shape for _, shape in self._scene.floors.items())

    def add_obstacle(self, shape: Shape) -> Obstacle:
        """Blocks a shape, which may overlap walls and other obstacles."""
        return Obstacle(self._scene, shape, self._obstacles)

    def add_floor(self, shape: Shape) -> None:
        """Makes a shape walkable for good, such as a broken wall. Obstacles that stand on it still block."""
        self._scene.add_floor(as_patch(self._scene, shape, "a floor's shape"))
