"""What is placed in a zone, such as obstacles and doors. The game holds them through the handles in `edits`."""

from __future__ import annotations

import weakref
from collections.abc import Container, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

from .._core.arguments import LARGEST
from .._core.handle import Handle
from ..features import MapObject
from ..geometry.polygon import Polygon
from ..geometry.shapes import Shape
from ..scene.scene import Fixture, Patch, Scene
from .matching import RemovableMarks


def read_area(scene: Scene, shape: Shape, name: str) -> Polygon:
    """A rect's far corner, or the side of a thick line, may pass the limit that its numbers keep to."""
    polygon = scene.reader.read(shape, name)
    left, top, right, bottom = polygon.bounds
    if left < -LARGEST or top < -LARGEST or right > LARGEST or bottom > LARGEST:
        raise ValueError(f"{name} reaches beyond ±{LARGEST:g}; make it smaller")
    return polygon


class Placed:
    """A shape that is in a scene from `place` until `remove`. Its users hold `lock`."""

    noun: str
    blocks_sight = True
    lock: AbstractContextManager[object] = nullcontext()
    scene: Scene | None = None
    patch: Patch | None = None
    is_removed = False
    # Both are weak, so that no cycle keeps the edits of a dropped world in memory.
    owner: weakref.ref[Handle] | None = None
    register: weakref.ref[Register[Any, Any]] | None = None

    def __init__(self, polygon: Polygon) -> None:
        self.polygon = polygon

    def place(self, scene: Scene, has_moved: bool = False) -> None:
        self.scene, self.lock = scene, scene.lock
        self.patch = self._add_patch(scene, has_moved)

    def move_into(self, scene: Scene) -> None:
        """Goes on in the scene of the world's next level."""
        old = self.patch
        if old is None or scene.is_near(old.bounds):
            self.place(scene, True)
        else:
            self.scene, self.patch = scene, scene.set_aside(old)
        if old is not None and self.patch is not None:
            self.patch.settles = old.settles

    def move_to(self, shape: Shape) -> bool:
        """Says whether that is another shape."""
        scene, old = self.present_scene(), self.patch
        polygon = read_area(scene, shape, f"the {self.noun}'s shape")
        if polygon.bounds == self.polygon.bounds and bytes(polygon.xy) == bytes(self.polygon.xy):
            return False
        self.polygon = polygon
        self.patch = self._add_patch(scene, True)
        self._lift(old)
        return True

    def remove(self) -> None:
        if not self.is_removed:
            self.is_removed = True
            if self.register is not None and (register := self.register()) is not None:
                register.discard(self)
            self._lift(self.patch)
            self.scene = self.patch = None

    def present_scene(self) -> Scene:
        if self.scene is None:
            raise ValueError(f"this {self.noun} was removed; make another with world.add_{self.noun}()")
        return self.scene

    def _add_patch(self, scene: Scene, has_moved: bool) -> Patch | None:
        raise NotImplementedError

    def _lift(self, patch: Patch | None) -> None:
        if self.scene is not None and patch is not None:
            self.scene.remove_obstacle(patch)


class PlacedObstacle(Placed):
    """One that the game added, or one of the map's removables."""

    noun = "obstacle"
    has_moved = False
    is_from_map = False
    #: What spells the id of one of the map's, and its index there.
    _marks: RemovableMarks | None = None
    _index = 0

    def __init__(self, polygon: Polygon, its_id: str = "", blocks_sight: bool = True) -> None:
        self.polygon = polygon
        self.blocks_sight = blocks_sight
        self.source: MapObject | None = None
        self._id = its_id

    @property
    def id(self) -> str:
        if self._marks is not None:
            self.rename(self._marks.id_of(self._index))
        return self._id

    def rename(self, its_id: str) -> None:
        self._id, self._marks = its_id, None

    @property
    def is_changed(self) -> bool:
        return self.is_removed or self.has_moved

    def stand_for(
        self, scene: Scene, patch: Patch, source: MapObject | None, marks: RemovableMarks, index: int
    ) -> None:
        """Becomes the removable that has that patch. If the game has removed it or moved it, the patch goes."""
        self.source, self.is_from_map, self._marks, self._index = source, True, marks, index
        self.blocks_sight = patch.blocks_sight
        if self.is_changed:
            scene.remove_obstacle(patch)
            if (
                self.scene is scene
                and self.patch is not None
                and self.patch.blocks_sight != self.blocks_sight
            ):
                self._lift(self.patch)  # a save placed it, and the map has changed since
                self.place(scene)
        else:
            self.scene, self.lock, self.patch, self.polygon = scene, scene.lock, patch, patch.polygon
            patch.owner = self.owner

    def move_to(self, shape: Shape) -> bool:
        is_new = super().move_to(shape)
        self.has_moved |= is_new
        return is_new

    def _add_patch(self, scene: Scene, has_moved: bool) -> Patch:
        return scene.add_obstacle(self.polygon, self.owner, None, self.blocks_sight, has_moved)


class PlacedTerrain(Placed):
    """Terrain that the game laid."""

    noun = "terrain"

    def __init__(
        self, polygon: Polygon, its_id: str, name: str, cost: float, blocks_sight: bool = False
    ) -> None:
        self.polygon = polygon
        self.id = its_id
        self.name = name
        self.cost = cost
        self.blocks_sight = blocks_sight

    def _add_patch(self, scene: Scene, has_moved: bool) -> Patch:
        patch = scene.add_terrain(self.polygon, self.name, self.cost, self.blocks_sight)
        patch.owner = self.owner
        return patch

    def _lift(self, patch: Patch | None) -> None:
        if self.scene is not None and patch is not None:
            self.scene.remove_terrain(patch)


class PlacedFixture(Placed):
    """A platform or a ladder that the game added. `noun` says which."""

    _fixture: Fixture | None = None

    def __init__(self, polygon: Polygon, its_id: str, noun: str) -> None:
        self.polygon = polygon
        self.id = its_id
        self.noun = noun

    def _add_patch(self, scene: Scene, has_moved: bool) -> None:
        self._fixture = scene.add_fixture(self.polygon, self.noun == "ladder")

    def _lift(self, patch: Patch | None) -> None:
        if self.scene is not None and self._fixture is not None:
            self.scene.remove_fixture(self._fixture)


class PlacedDoor(Placed):
    """It has a patch while it is closed. One with no name only remembers what the game did to a map's door."""

    noun = "door"
    #: As the map has it.
    starts_open = False

    def __init__(self, polygon: Polygon, name: str, is_open: bool) -> None:
        self.polygon = polygon
        self.name = name
        self.is_open = is_open

    @property
    def id(self) -> str:
        return f"door {self.name}"

    @property
    def is_changed(self) -> bool:
        return self.is_removed or self.is_open != self.starts_open

    def place(self, scene: Scene, has_moved: bool = False) -> None:
        scene.door_names.add(self.name)
        super().place(scene)

    def move_into(self, scene: Scene) -> None:
        self.place(scene)

    def open(self) -> None:
        patch, self.patch, self.is_open = self.patch, None, True
        self._lift(patch)

    def remove(self) -> None:
        super().remove()
        self.is_open = True

    def close(self) -> None:
        scene = self.present_scene()
        if self.is_open:
            self.is_open = False
            self.patch = self._add_patch(scene, False)

    def _add_patch(self, scene: Scene, has_moved: bool) -> Patch | None:
        return (
            None
            if self.is_open
            else scene.add_obstacle(self.polygon, self.owner, self.name, self.blocks_sight)
        )


_Placed = TypeVar("_Placed", bound=Placed)
_Handle = TypeVar("_Handle", bound=Handle)


def stacked(things: Iterable[_Placed]) -> list[_Placed]:
    """From the bottom to the top."""
    return sorted(things, key=lambda placed: 0 if placed.patch is None else placed.patch.key)


class Register(dict[_Placed, _Handle]):
    """What a zone has of one kind, each with its handle, in the order of adding."""

    def add(self, placed: _Placed, handle: _Handle) -> _Handle:
        self[placed] = handle
        placed.register, placed.owner = weakref.ref(self), weakref.ref(handle)
        if placed.patch is not None:
            placed.patch.owner = placed.owner
        return handle

    def discard(self, placed: _Placed) -> None:
        del self[placed]


class DoorRegister(Register[PlacedDoor, _Handle]):
    """It also knows them by name."""

    def __init__(self) -> None:
        self.by_name: dict[str, _Handle] = {}
        #: The latest number that was given to each name.
        self.numbers: dict[str, int] = {}

    def add(self, placed: PlacedDoor, handle: _Handle) -> _Handle:
        self.by_name[placed.name] = handle
        return super().add(placed, handle)

    def discard(self, placed: PlacedDoor) -> None:
        del self[placed], self.by_name[placed.name]

    def free_name(self, wanted: str, reserved: Container[str] = ()) -> str:
        """A name that is taken gets a number, which does not make it one of `reserved`."""
        name = stem = wanted or "door"
        while name in self.by_name or (name != wanted and name in reserved):
            self.numbers[stem] = self.numbers.get(stem, 1) + 1
            name = f"{stem} {self.numbers[stem]}"
        return name
