"""Overrides: what the game has changed in the map's own doors, links and removables.

A new world, a change of level and a load all go through `apply`. They differ only in what the tables hold before.
"""

from __future__ import annotations

import weakref
from collections.abc import Iterable

import shapely

from ..features import Link, WorldLink
from ..geometry.polygon import polygon_of
from ..scene.scene import Scene
from .edits import Door, Obstacle
from .ids import Ids
from .matching import Table, door_marks, link_key, named_marks, removable_marks
from .placed import DoorRegister, PlacedDoor, PlacedObstacle, Register

#: The shape of a thing that is only remembered, until a level gives it one.
NOWHERE = polygon_of(shapely.box(0, 0, 1, 1))


class Overrides:
    """It adds the map's things to its zone's registers, and takes out those that a new level lacks."""

    def __init__(
        self, obstacles: Register[PlacedObstacle, Obstacle], doors: DoorRegister[Door], ids: Ids
    ) -> None:
        self.removables = Table[PlacedObstacle]()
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
        table, (marks, parts) = self.removables, removable_marks(scene.level)
        found, lost = table.match(marks)
        for (place, _), gone in lost:
            if gone.is_changed:
                table.away[place] = gone
            else:
                gone.scene = None
                gone.remove()
        table.present = []
        for placed, mark, part, patch, plan in zip(
            found, marks, parts, scene.removables, scene.level.removables, strict=True
        ):
            obstacle = placed or PlacedObstacle(patch.polygon)
            if placed is None:
                self._obstacles.add(obstacle, Obstacle(obstacle))
            obstacle.stand_for(scene, patch, plan.source, part)
            table.present.append((mark, obstacle))
        # One that the game moved stays when the map has lost it, but must not share an id with one of this map's.
        strays = [each for each in table.away.values() if not each.is_removed and each.id.startswith("map ")]
        taken = {each.id for _, each in table.present} if strays else set()
        for stray in strays:
            if stray.id in taken:
                stray.rename(self._ids.next("obstacle"))
                self._ids.add(self._obstacles[stray])
            taken.add(stray.id)

    def _apply_doors(self, scene: Scene) -> None:
        table, plans = self.doors, [plan for plan in scene.level.doors if not plan.shape.is_empty]
        marks = door_marks(plans)
        found, lost = table.match(marks)
        for (place, _), gone in lost:
            if gone.is_changed:
                table.away[place] = remembered_door(None if gone.is_removed else gone.is_open)
            gone.remove()
        reserved = {plan.name for plan in plans}
        table.present, self._doors.numbers = [], {}
        for placed, mark, plan in zip(found, marks, plans, strict=True):
            door = placed or remembered_door(bool(plan.is_open))
            door.polygon, door.starts_open = polygon_of(plan.shape), bool(plan.is_open)
            door.blocks_sight = plan.blocks_sight
            if not door.name:
                door.name = self._doors.free_name(plan.name, reserved)
                if not door.is_removed:
                    self._doors.add(door, Door(door))
            scene.door_names.add(door.name)
            table.present.append((mark, door))

    def _apply_links(self, scene: Scene) -> None:
        table, links = self.links, [self.own(link) for link in scene.level.links]
        marks = named_marks([link_key(link) for link in links])
        found, lost = table.match(marks)
        table.away.update({place: gone for (place, _), gone in lost if gone.is_changed})
        # A link may match another that is in both levels, so all are read before any is set.
        states = [None if earlier is None else earlier.switch_state for earlier in found]
        for link, state in zip(links, states, strict=True):
            link.take_over(state)
        table.present = list(zip(marks, links, strict=True))


def remembered_door(is_open: bool | None) -> PlacedDoor:
    """A map's door that is in no world. None is for one that was removed."""
    door = PlacedDoor(NOWHERE, "", is_open is not False)
    door.is_removed = is_open is None
    return door
