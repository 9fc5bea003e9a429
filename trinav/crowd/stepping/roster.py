"""Roster: the steppers of one map and what they share, kept up with the edits."""

from __future__ import annotations

import math
import weakref
from collections.abc import Hashable
from typing import Any

from ...grid.grid import Grid
from ...scene.body_outline import BodyOutline
from ...scene.query_filter import as_filter
from ...scheduling.request import SearchOptions
from ...scheduling.scheduler import hurry
from ..ground import Ground
from ..locomotion import Locomotion
from .board import Board
from .cells import Cells
from .footing import Stance, stance_of
from .jam_region import involves_large, region_of_few, region_round
from .jams import LONG_REST, REST, Jam, Shunt
from .others import Others
from .stepper import Stepper
from .traffic import Traffic

#: More edits than this are taken as one, in the box round them all.
_MOST_BOXES = 16
_EVERYWHERE = (-math.inf, -math.inf, math.inf, math.inf, True)


class Roster:
    """`kind` is the class of its steppers' locomotions, each of which is its body's `pilot`."""

    def __init__(self, ground: Ground, kind: type) -> None:
        self.ground = ground
        self.traffic = Traffic()
        self.members: set[Stepper] = set()
        #: Those that have no room to stand, or whose listeners are still to hear that they have it again.
        self.unready: dict[Stepper, None] = {}
        #: Those whose grids are still being built, and how each is to stand then. They are buried meanwhile.
        self.waiting: dict[Stepper, Stance] = {}
        self.jams: list[Jam] = []
        self._kind = kind
        self._version = ground.scene.version
        self._cells: weakref.WeakValueDictionary[Hashable, Cells] = weakref.WeakValueDictionary()
        self._boards: weakref.WeakValueDictionary[Hashable, Board] = weakref.WeakValueDictionary()
        self._searching: weakref.WeakKeyDictionary[Cells, SearchOptions] = weakref.WeakKeyDictionary()

    def cells_and_board(self, stepping: Locomotion) -> tuple[Cells, Board]:
        """Those that its options give."""
        options, ground, query_filter = stepping.options, self.ground, stepping.new_filter()
        grid = grid_for(ground, options)
        key: Hashable = (id(grid), query_filter.key, query_filter.links)
        cells = self._cells.get(key)
        if cells is None:
            keyless = as_filter(ground.scene.usual_filter, options["terrain"], True, ())
            cells = self._cells[key] = Cells(grid, query_filter, keyless)
        key = (options["layer"], *cells.numbering()) if options["avoidance"] else None
        board = self._boards.get(key)
        if board is None:
            board = self._boards[key] = Board(0 if key is None else cells.count)
        return cells, board

    def search_options(self, cells: Cells, options: dict[str, Any]) -> SearchOptions:
        if cells not in self._searching:
            self._searching[cells] = search_options_on(cells.grid, options)
        return self._searching[cells]

    def others(self) -> Others:
        """The bodies that do not step, where they are now."""
        bodies, others = self.ground.bodies.bodies(), self.traffic.others
        guests = self.ground.bodies.guests
        if len(bodies) > len(self.members) or guests or others.count:
            others.look(bodies, self._kind, guests)
        return others

    def admit(self, stepper: Stepper) -> bool:
        """Says whether it is new."""
        if stepper in self.members:
            return False
        self.forget_dropped()
        self.members.add(stepper)
        self.traffic.steppers.append(stepper)
        return True

    def drop(self, stepper: Stepper) -> None:
        stepper.lift()
        self.members.discard(stepper)
        self.unready.pop(stepper, None)
        self.waiting.pop(stepper, None)

    def stance(self, stepper: Stepper) -> Stance:
        return self.waiting.get(stepper) or stance_of(stepper)

    def take_up_grids(self) -> None:
        """Puts those whose grids have been built into their cells, and has the scheduler work on the other grids."""
        for cells in dict.fromkeys(stepper.cells for stepper in self.waiting):
            cells.refresh()
            if not cells.is_built:
                hurry(self.ground.commons.scheduler, cells, cells.build)
        self._refit([stepper for stepper in self.waiting if stepper.cells.is_built])

    def solve_jam(self, stepper: Stepper) -> None:
        is_busy = stepper.forced and stepper.yields_to is None
        kind, find = (Shunt, region_of_few) if involves_large(stepper) else (Jam, region_round)
        if kind is Shunt and any(type(jam) is Shunt and jam.is_waiting for jam in self.jams):
            stepper.leave_jam(self.traffic.time + REST, False)
        elif is_busy or (region := find(stepper, self.traffic.others)) is None:
            stepper.leave_jam(self.traffic.time + LONG_REST, False)
        else:
            self.jams.append(kind(self.traffic, region))
            self.jams[-1].ask(stepper.body.pilot.request)

    def take_up_edits(self) -> None:
        scene = self.ground.scene
        if self._version == scene.version:
            return
        edits, self._version = scene.edits_since(self._version), scene.version
        self.forget_dropped()
        for cells in list(self._cells.values()):
            cells.refresh()
        boxes = [_EVERYWHERE] if edits is None else [(*edit.bounds, edit.kind != "block") for edit in edits]
        if len(boxes) > _MOST_BOXES:
            lefts, tops, rights, bottoms, opens = zip(*boxes, strict=True)
            boxes = [(min(lefts), min(tops), max(rights), max(bottoms), any(opens))]
        self._refit(self.traffic.notice(boxes))

    def change_scene(self) -> None:
        self.forget_dropped()
        self._version = self.ground.scene.version
        self._cells.clear()
        self._refit(list(self.traffic.steppers))

    def forget_dropped(self) -> None:
        steppers = self.traffic.steppers
        if len(steppers) > len(self.members):
            steppers[:] = [stepper for stepper in steppers if stepper in self.members]

    def _refit(self, steppers: list[Stepper]) -> None:
        """Those that can stay as they are come first, so that nobody is put in their cells."""
        stances = [(stepper.body.pilot, self.stance(stepper)) for stepper in steppers]
        for stepping, stance in [each for each in stances if not each[0].refit(each[1], may_move=False)]:
            stepping.refit(stance)


def grid_for(ground: Ground, options: dict[str, Any]) -> Grid:
    """A stepper with no `size` takes one cell, whatever its radius."""
    outline = BodyOutline(0.0) if options["size"] is None else BodyOutline.of_box(*options["size"])
    return ground.pathfinders.grid(outline, options["cell_size"], options["diagonal"])


def search_options_on(grid: Grid, options: dict[str, Any]) -> SearchOptions:
    """For a stepper with those options."""
    return SearchOptions(
        grid, {"partial": True, **{name: options[name] for name in ("terrain", "links", "opens")}}
    )
