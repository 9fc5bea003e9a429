"""EditLog: gathers the edits of one frame, so that the crowd hears of them all at once."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..geometry.parts import Bounds
from ..scene.query_filter import PLAIN
from ..scene.scene import Edit
from .edit_reactions import Changes
from .services import Services

#: More boxes of one sort than this are merged with their neighbours.
_MOST_BOXES = 64


class EditLog:
    """A watcher of the scene."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._closed: list[Bounds] = []
        self._repriced: list[Bounds] = []
        self._opened: list[Bounds] = []
        self.is_empty = True
        self.has_closed_door = False
        #: The obstacles that were placed, by id.
        self.placed: set[int] = set()
        services.scene.watch(self)

    @property
    def has_opened(self) -> bool:
        return bool(self._opened)

    def edited(self, edit: Edit) -> None:
        self.is_empty = False
        patch: Any = edit.patch
        if edit.link is not None:
            self._services.forget_shortcuts()
            for x, y in edit.link.a, edit.link.b:
                _note(self._opened if edit.link.enabled else self._closed, (x, y, x, y))
        elif edit.kind == "block":
            _note(self._closed, edit.bounds)
            self.has_closed_door |= patch.door is not None
            if len(self.placed) < 4096:
                self.placed.add(id(patch.owner and patch.owner()))
        elif edit.kind in ("unblock", "floor"):
            _note(self._opened, edit.bounds)
        else:
            _note(self._closed, edit.bounds)  # it may be forbidden, or have covered terrain that is
            _note(self._repriced, edit.bounds)
            if edit.kind == "remove terrain" or self._may_be_cheaper(patch):
                _note(self._opened, edit.bounds)

    def take(self) -> Changes:
        """Gives what has changed, and starts afresh."""
        boxes = [_merged(each) for each in (self._closed, self._repriced, self._opened)]
        self._closed, self._repriced, self._opened = [], [], []
        self.is_empty, self.has_closed_door, self.placed = True, False, set()
        return Changes(boxes[0], boxes[1], boxes[2], self._services.shortcuts)

    def _may_be_cheaper(self, patch: Any) -> bool:
        """Whether new terrain may cost somebody less than what it covers."""
        scene = self._services.scene
        under = [scene.kinds[each.kind - PLAIN - 1] for each in scene.terrain.near(patch.bounds)]
        cost = scene.kinds[patch.kind - PLAIN - 1][1]
        return cost < 1 or any(
            other > cost or name in self._services.repriced_terrain for name, other in under
        )


def _note(boxes: list[Bounds], box: Bounds) -> None:
    boxes.append(box)
    if len(boxes) > 64 * _MOST_BOXES:
        boxes[:] = _merged(boxes)


def _merged(boxes: list[Bounds]) -> list[Bounds]:
    """Few boxes that cover the same: one for each cell of a coarse grid."""
    if len(boxes) <= _MOST_BOXES:
        return boxes
    sides = np.array(boxes)
    centres = sides[:, :2] + sides[:, 2:]
    side = math.isqrt(_MOST_BOXES)
    cells = ((centres - centres.min(axis=0)) * (side - 1e-6) / (np.ptp(centres, axis=0) + 1e-9)).astype(
        int
    ) @ (1, side)
    groups = [sides[cells == cell] for cell in np.unique(cells)]
    return [(*each[:, :2].min(axis=0).tolist(), *each[:, 2:].max(axis=0).tolist()) for each in groups]
