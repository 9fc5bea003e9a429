"""The methods of `World` that edit it."""

from __future__ import annotations

from typing import Any

from shapely.geometry.base import BaseGeometry

from .._core.arguments import PointLike, as_point
from ..features import Link, Terrain, as_cost, as_text
from ..geometry.shapes import Shape
from ..scene.scene import Scene
from .edits import Door, Doors, Obstacle, Register, TerrainArea
from .ids import Ids
from .views import patches_at


class EditMethods:
    """A part of `World`."""

    doors: Doors
    _lock: Any
    _scene: Scene
    _ids: Ids
    _obstacles: Register[Obstacle, None]
    _terrain: Register[TerrainArea, None]

    @property
    def obstacles(self) -> tuple[Obstacle, ...]:
        """The obstacles that were added and not removed. Doors are in `doors`."""
        with self._lock:
            return tuple(self._obstacles)

    @property
    def floors(self) -> tuple[BaseGeometry, ...]:
        """The shapes that `add_floor` has made walkable."""
        with self._lock:
            return tuple(polygon.geometry for polygon in self._scene.added_floors)

    @property
    def terrain(self) -> tuple[TerrainArea, ...]:
        """The terrain that was added and not removed. The level's own is in `level.terrain`."""
        with self._lock:
            return tuple(self._terrain)

    @property
    def links(self) -> tuple[Link, ...]:
        """The level's links, and those that were added and not removed."""
        with self._lock:
            return tuple(self._scene.links)

    def add_obstacle(self, shape: Shape, *, blocks_sight: bool = True) -> Obstacle:
        """Blocks a shape, which may overlap walls and other obstacles."""
        polygon = self._scene.reader.read(shape, "an obstacle's shape")
        with self._lock:
            return self._ids.number(
                Obstacle(self._scene, polygon, self._obstacles, bool(blocks_sight)), "obstacle"
            )

    def obstacle_at(self, point: PointLike) -> Obstacle | None:
        """The obstacle that covers a point, or None. Of several, it is the one that was placed last."""
        place = as_point(point, "point")
        with self._lock:
            owners = [
                patch.owner() for patch in patches_at(self._scene.obstacles, place) if patch.door is None
            ]
        return owners[-1] if owners else None

    def terrain_at(self, point: PointLike) -> Terrain | TerrainArea | None:
        """The terrain that counts at a point, which has a `name` and a `cost`; or None on plain ground.

        It is one of `level.terrain`, or what `add_terrain` gave. Of several, it is the one that was laid last.
        """
        place = as_point(point, "point")
        with self._lock:
            patches = patches_at(self._scene.terrain, place)
            return patches[-1].owner() if patches else None

    def add_floor(self, shape: Shape) -> None:
        """Makes a shape walkable for good, such as a broken wall. Obstacles that stand on it still block."""
        self._scene.add_floor(self._scene.reader.read(shape, "a floor's shape"))

    def add_terrain(self, shape: Shape, cost: float | None = 3, name: str = "") -> TerrainArea:
        """Lays terrain, such as mud, fire or a road, over any that is there. A cost of None forbids it."""
        polygon = self._scene.reader.read(shape, "a terrain's shape")
        name, cost = as_text(name, "a terrain's name"), as_cost(cost, "a terrain's cost")
        with self._lock:
            return self._ids.number(TerrainArea(self._scene, polygon, self._terrain, name, cost), "terrain")

    def add_link(
        self, a: PointLike, b: PointLike, cost: float = 0, two_way: bool = True, name: str = ""
    ) -> Link:
        """A new link in this world alone. `Link` describes the arguments."""
        link = Link(a, b, cost, two_way, name)
        link._is_added = True
        with self._lock:
            self._scene.add_link(self._ids.number(link, "link"))
        return link

    def add_door(self, shape: Shape, name: str = "") -> Door:
        """A new door, which is closed. If the name is taken, the door's gets a number."""
        polygon = self._scene.reader.read(shape, "a door's shape")
        with self._lock:
            return self.doors._add(polygon, as_text(name, "a door's name"), False)
