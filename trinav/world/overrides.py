"""Overrides: what the game has changed in the map's own doors, links and removables.

A new world, a change of level and a load all go through `apply`. They differ only in what the tables hold before.
"""

from __future__ import annotations

import weakref
from collections.abc import Iterable
from functools import partial
from operator import attrgetter

import shapely

from ..features import Link, WorldLink
from ..geometry.polygon import polygon_of
from ..scene.scene import Scene
from .edits import Door, Obstacle
from .ids import Ids
from .matching import RemovableMarks, Table, door_marks, link_marks
from .placed import DoorRegister, PlacedDoor, PlacedObstacle, Register, stacked

#: The shape of a thing that is only remembered, until a level gives it one.
NOWHERE = polygon_of(shapely.box(0, 0, 1, 1))


class Overrides:
    """It adds the map's things to its zone's registers, and takes out those that a new level lacks."""

    def __init__(
        self, obstacles: Register[PlacedObstacle, Obstacle], doors: DoorRegister[Door], ids: Ids
    ) -> None:
        self.removables = Table[PlacedObstacle](attrgetter("is_changed"))
        self.doors = Table[PlacedDoor]()
        self.links = Table[WorldLink]()
        self._obstacles = obstacles
        self._doors = doors
        self._ids = ids
        #: By the `id` of a level's link. One that the game holds works again when its level comes back.
        self._world_links: weakref.WeakValueDictionary[int, WorldLink] = weakref.WeakValueDictionary()

    def adopt(self, links: Iterable[WorldLink]) -> None:
        """Takes the links of a world that was copied."""
        self._world_links.update({id(link.origin): link for link in links})

    def own(self, link: Link) -> WorldLink:
        """This world's link for one of a level's."""
        if isinstance(link, WorldLink) and self._world_links.get(id(link.origin)) is link:
            return link  # the game has made a level with `world.links`
        own = self._world_links.get(id(link))
        if own is None:
            own = self._world_links[id(link)] = WorldLink(link)
        return own

    def apply(self, scene: Scene) -> None:
        """Matches the tables with a new scene's level. Doors, and obstacles that were moved, are yet to be placed."""
        self._apply_removables(scene)
        self._apply_doors(scene)
        self._apply_links(scene)

    def _apply_removables(self, scene: Scene) -> None:
        table, marks, plans = self.removables, RemovableMarks(scene), scene.level.removables
        found, lost = table.match(len(plans), marks)
        for (place, _), gone in lost:
            if gone.is_changed:
                gone.rename(gone.id)  # which lets go of the old level
                table.away[place] = gone
            else:
                gone.scene = None
                gone.remove()
        table.fill([], marks)
        for index, (placed, patch, plan) in enumerate(zip(found, scene.removables, plans, strict=True)):
            obstacle = placed or PlacedObstacle(patch.polygon)
            if placed is None:
                self._obstacles.add(obstacle, Obstacle(obstacle))
            obstacle.stand_for(scene, patch, plan.source, marks, index)
            table.present.append(obstacle)
        # One that the game moved stays when the map has lost it, but must not share an id with one of this map's.
        moved = [each for each in self._obstacles if each.has_moved and each.id.startswith("map ")]
        on_map = set(table.present if moved else ())
        strays = stacked([each for each in moved if each not in on_map])
        taken = {each.id for each in table.present} if strays else set()
        for stray in strays:
            if stray.id in taken:
                stray.rename(self._ids.next("obstacle"))
                self._ids.add(self._obstacles[stray])
            taken.add(stray.id)

    def _apply_doors(self, scene: Scene) -> None:
        table, plans = self.doors, [plan for plan in scene.level.doors if not plan.shape.is_empty]
        marks = partial(door_marks, plans)
        found, lost = table.match(len(plans), marks)
        for (place, _), gone in lost:
            if gone.is_changed:
                table.away[place] = remembered_door(None if gone.is_removed else gone.is_open)
            gone.remove()
        reserved = {plan.name for plan in plans}
        table.fill([], marks)
        self._doors.numbers.clear()
        for placed, plan in zip(found, plans, strict=True):
            door = placed or remembered_door(bool(plan.is_open))
            door.polygon, door.starts_open = polygon_of(plan.shape), bool(plan.is_open)
            door.blocks_sight = plan.blocks_sight
            if not door.name:
                door.name = self._doors.free_name(plan.name, reserved)
                if not door.is_removed:
                    self._doors.add(door, Door(door))
            scene.door_names.add(door.name)
            table.present.append(door)

    def _apply_links(self, scene: Scene) -> None:
        table, links = self.links, [link for link in scene.links if isinstance(link, WorldLink)]
        marks = partial(link_marks, links)
        found, lost = table.match(len(links), marks)
        table.away.update({place: gone for (place, _), gone in lost if gone.is_changed})
        # A link may match another that is in both levels, so all are read before any is set.
        states = [None if earlier is None else earlier.switch_state for earlier in found]
        with scene.switching_links():
            for link, state in zip(links, states, strict=True):
                if state is not None or link.is_changed:
                    link.take_over(state)
        table.fill(links, marks)


def remembered_door(is_open: bool | None) -> PlacedDoor:
    """A map's door that is in no world. None is for one that was removed."""
    door = PlacedDoor(NOWHERE, "", is_open is not False)
    door.is_removed = is_open is None
    return door
