"""Roster: what the jumpers of one map share, and which of them need attention in an update."""

from __future__ import annotations

import weakref
from typing import Any

import shapely

from ..._core.arguments import Point
from ...ledges.graph import Graph
from ..ground import Ground
from ..targets import Target
from .chase import Chase
from .pilot import Pilot, disturbed_by
from .rehearsal import Rehearsal
from .spots import Spots

#: A door is opened this long before the body would come to it, in seconds.
_DOOR_LEAD = 0.07


class Roster:
    """The keys of its dicts are jumpers, in the order in which they came."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self.spots, self.rehearsal = Spots(), Rehearsal()
        self.jumpers: dict[Any, None] = {}
        #: Those who are not ready; who want a way; who have yet to heed an edit; and who have keys.
        self.waiting: dict[Any, None] = {}
        self.asking: dict[Any, None] = {}
        self.outdated: dict[Any, None] = {}
        self.key_holders: dict[Any, None] = {}
        self.chases: weakref.WeakValueDictionary[Any, Chase] = weakref.WeakValueDictionary()
        self._pilots: list[Pilot] | None = None
        self.version = ground.scene.version

    def pilots(self) -> list[Pilot]:
        if self._pilots is None:
            self._pilots = [jumper.pilot for jumper in self.jumpers]
        return self._pilots

    def enlist(self, jumper: Any, has_keys: bool) -> None:
        if jumper not in self.jumpers:
            self.jumpers[jumper], self._pilots = None, None
        self.key_holders.pop(jumper, None)
        if has_keys:
            self.key_holders[jumper] = None

    def forget(self, jumper: Any) -> None:
        self._pilots = None
        for part in self.jumpers, self.waiting, self.asking, self.outdated, self.key_holders:
            part.pop(jumper, None)

    def chase(self, graph: Graph, target: Target) -> Chase:
        """It lasts as long as a pilot holds it."""
        chase = self.chases.get((graph, target.body))
        if chase is None:
            chase = self.chases[graph, target.body] = Chase(graph, target.body)
        return chase

    def take_up_edits(self) -> None:
        """Those whom an edit may cover, or whose ground or flight it may have changed, find their footing again."""
        scene = self._ground.scene
        if self.version == scene.version:
            return
        edits, self.version = scene.edits_since(self.version), scene.version
        boxes = [scene.reach] if edits is None else [edit.bounds for edit in edits if edit.link is None]
        for pilot in disturbed_by(self.pilots(), boxes):
            pilot.jumper.find_footing()
        self.outdated = dict.fromkeys([each.jumper for each in self.pilots() if each.chase is None])

    def open_doors(self, jumper: Any, before: Point) -> None:
        """Opens those that it may, and that it has touched since it was at a place or is about to."""
        body, keys, doors = jumper.body, jumper.filter, self._ground.scene.closed_doors
        if not (doors and jumper in self.key_holders and jumper.is_ready):
            return
        pad, lip = jumper.pilot.controller.pad, jumper.graph.physique.lip
        run = pad.move * body.speed * _DOOR_LEAD if jumper.pilot.is_going or jumper.pilot.is_steered else 0.0
        rise = body.velocity_y * _DOOR_LEAD + (2.0 * lip if jumper.action == "fall" else 0.0)
        xs, ys = (before[0], body.x, body.x + run), (before[1], body.y, body.y + rise)
        wide, tall = body.half_width - lip, body.half_height - lip
        box = min(xs) - wide, min(ys) - tall, max(xs) + wide, max(ys) + tall
        for patch in doors.near(box):
            if keys.passes(patch.door) and patch.shape.intersects(shapely.box(*box)):
                patch.owner().open()
                jumper.listener.report("door", None, patch.owner())
