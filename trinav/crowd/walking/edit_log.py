"""EditLog: gathers the edits of one frame, so that the crowd hears of them all at once."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...geometry.parts import Bounds
from ...scene.query_filter import PLAIN
from ...scene.scene import Patch, Scene
from ..body.edit_reactions import Changes

#: More boxes of one sort than this are merged with their neighbours.
_MOST_BOXES = 64


class EditLog:
    """Reads the scene's log. `repriced` has the names of the terrains for which somebody has a cost of its own."""

    def __init__(self, scene: Scene, repriced: set[str]) -> None:
        self._scene, self._repriced = scene, repriced
        self._version = scene.version
        #: What was among the edits that were taken last.
        self.has_closed_door = self.has_opened = False

    @property
    def is_empty(self) -> bool:
        return self._version == self._scene.version

    def take(self, shortcuts: list[tuple[float, ...]]) -> Changes:
        """Gives what has changed since the last call."""
        scene = self._scene
        edits, self._version = scene.edits_since(self._version), scene.version
        everywhere: list[Bounds] = [scene.reach] if edits is None else []
        closed, repriced, opened = everywhere[:], everywhere[:], everywhere[:]
        self.has_closed_door = edits is None
        for edit in edits or ():
            patch: Any = edit.patch
            if edit.link is not None:
                (opened if edit.link.enabled else closed).extend(
                    [(*end, *end) for end in (edit.link.a, edit.link.b)]
                )
            elif edit.kind == "block":
                closed.append(edit.bounds)
                self.has_closed_door |= patch.door is not None
            elif edit.kind in ("unblock", "floor"):
                opened.append(edit.bounds)
            elif edit.kind != "fixture":
                closed.append(edit.bounds)  # it may be forbidden, or have covered terrain that is
                repriced.append(edit.bounds)
                if not scene.has(patch) or self._may_be_cheaper(patch):
                    opened.append(edit.bounds)
        self.has_opened = bool(opened)
        return Changes(_merged(closed), _merged(repriced), _merged(opened), shortcuts)

    def _may_be_cheaper(self, patch: Patch) -> bool:
        """Whether new terrain may cost somebody less than what it covers."""
        scene = self._scene
        under = [scene.kinds[each.kind - PLAIN - 1] for each in scene.terrain.near(patch.bounds)]
        cost = scene.kinds[patch.kind - PLAIN - 1][1]
        return cost < 1 or any(other > cost or name in self._repriced for name, other in under)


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
