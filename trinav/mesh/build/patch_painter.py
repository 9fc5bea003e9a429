"""PatchPainter: what each kind of edit means for the paint of a mesh for one body.

Nothing records which patch painted a triangle. To remove one, its area is wiped, and whatever else lies there
is painted again from its own outline. So rounding does not build up, and patches that touch share no inner edges.
"""

from __future__ import annotations

import math
from itertools import pairwise

import numpy as np

from ..._core.arguments import Point
from ...geometry.boxes import padded
from ...geometry.parts import Bounds
from ...geometry.polygon import Polygon
from ...scene import query_filter
from ...scene.body_outline import BodyOutline
from ...scene.scene import Patch, Scene
from ..data import codes
from ..data.triangulation import Triangulation
from .offset_outline import Outline
from .painter import Painter
from .wall_lines import WallLines

ROCK, MARGIN, COVER, TERRAIN_SHIFT = codes.PAINTS
BANNED, SHORE = codes.BAN_PAINTS
TERRAIN = ~(ROCK | MARGIN | COVER | SHORE)
COVERED, PLAIN = query_filter.COVERED, query_filter.PLAIN
#: In lattice units: how far beyond a patch the wiping reaches. Rounding never moves a border that far.
_WIPE = 96.0
FORBIDDEN = float("inf")
#: A change of bans is painted in pieces: marks on this many triangles, or the shores in a box of about as many.
_PIECE = 1500
#: Terrain is painted part by part, until about this many triangles have changed.
_PARTS = 200


class PatchPainter:
    """Walls, obstacles and forbidden terrain are grown by `margin`."""

    def __init__(
        self, scene: Scene, mesh: Triangulation, margin: BodyOutline, painted: dict[int, Patch]
    ) -> None:
        self.painter = Painter(mesh)
        #: The patches that the mesh shows.
        self.painted = painted
        #: The keys of the obstacles that get no margin.
        self.ungrown: set[int] = set()
        #: Whether terrain of each of these names is forbidden, whatever its own cost.
        self.bans: dict[str, bool] = {}
        #: Terrain that is among those, but still lacks its parts from `next_ring` on. They must be painted next.
        self.unfinished: Patch | None = None
        self.next_ring = 0
        self._scene = scene
        self._mesh = mesh
        left, top, unit = self._mesh.left, self._mesh.top, self._mesh.unit
        frame = left, top, left + self._mesh.width * unit, top + self._mesh.height * unit
        #: No painting goes beyond this box, which is well inside the frame.
        self.limits = padded(frame, -8.0 * unit)
        self._offset = margin.radius
        self._wipe = _WIPE * self._mesh.unit
        self._outline = Outline(margin)
        self._wiped = Outline(margin)
        self._walls = WallLines(mesh, ROCK)
        self._shores = WallLines(mesh, BANNED)
        # What is left of a change of bans: the kinds to mark, in how many triangles; and the boxes of the shores.
        self._banned: set[int] = set()
        self._unmarked = 0
        self._stale_shores: list[Bounds] = []
        self._left = self._top = self._right = self._bottom = 0.0  # of the box that painting keeps to

    def add(self, patch: Patch) -> None:
        self.painted[patch.key] = patch
        self._keep_to(-1e300, -1e300, 1e300, 1e300, 0.0)
        if patch.goes_beneath:
            self._repaint_terrain(patch.bounds)
            return
        if patch.kind > PLAIN:
            self.next_ring = 0
            self.paint_parts(patch)
            return
        if patch.kind == COVERED:
            self._paint_patch(patch)
            self._renew_shores(patch.bounds)
            return
        self._paint(patch.polygon, 0.0, ROCK, 0)
        if self._offset > 0.0:
            self._renew_margins(patch.bounds, self._walls, MARGIN)

    def remove(self, patch: Patch) -> None:
        del self.painted[patch.key]
        left, top, right, bottom = patch.bounds
        if patch.kind != COVERED:
            self._repaint_terrain(patch.bounds)
            return
        reach = 1.5 * self._offset + 2.0 * self._wipe
        self._keep_to(left, top, right, bottom, reach + self._wipe)
        self._begin(self._wiped)
        for ring in range(len(patch.polygon.ends)):
            self._add_ring(self._wiped, patch.polygon, ring, self._offset * 1.001 + self._wipe)
        self.painter.paint(self._wiped, COVER, 0)
        box = (self._left - reach, self._top - reach, self._right + reach, self._bottom + reach)
        for other in self._scene.obstacles.near(box):
            left, top, right, bottom = other.bounds
            if other.key in self.painted and self._wiped.meets(
                left - reach, top - reach, right + reach, bottom + reach
            ):
                self._paint_patch(other)

    def paint_parts(self, terrain: Patch) -> None:
        """Paints the next few. One terrain may be all the woods of a large map."""
        polygon, outline = terrain.polygon, self._outline
        while True:
            self._keep_to(-1e300, -1e300, 1e300, 1e300, 0.0)
            self.next_ring = self._paint_part(
                polygon, self.next_ring, 0.0, TERRAIN, self._terrain_paint(terrain)
            )
            if outline.count:
                self._renew_shores((outline.box[0], outline.box[1], outline.box[2], outline.box[3]))
            self.unfinished = terrain if self.next_ring < len(polygon.ends) else None
            if self.unfinished is None or self.painter.triangles.size > _PARTS:
                break

    def add_margins(self, walls: WallLines) -> None:
        """Paints the strips along the lines that were read last."""
        self._keep_to(-1e300, -1e300, 1e300, 1e300, 0.0)
        self._paint_strips(walls, MARGIN)

    def set_bans(self, bans: dict[str, bool]) -> None:
        """Changes `bans`. The mesh must show the scene's terrain as it is now, and `ban_more` must come next."""
        before = self._banned_kinds()
        self.bans = bans
        self._banned = self._banned_kinds()
        changed = before ^ self._banned
        boxes = [patch.bounds for patch in self._scene.terrain.near(self.limits) if patch.kind in changed]
        if boxes:
            self._unmarked = len(self._mesh.kind)
            lefts, tops, rights, bottoms = zip(*boxes, strict=True)
            left, top, right, bottom = self._scene.level.bounds
            side = math.sqrt((right - left) * (bottom - top) * _PIECE / self._unmarked)
            self._keep_to(min(lefts), min(tops), max(rights), max(bottoms), 0.0)
            self._stale_shores = _divided((self._left, self._top, self._right, self._bottom), side)

    def is_banning(self) -> bool:
        return len(self._stale_shores) > 0

    def ban_more(self) -> int:
        """Paints one piece of the change of bans. Gives the steps that looking at its triangles took."""
        if self._unmarked:
            first = max(self._unmarked - _PIECE, 0)
            self.painter.ban(self._banned, first, self._unmarked)
            self._unmarked = first
            self.painter.changed = 0
            return _PIECE // 64
        self._renew_margins(self._stale_shores.pop(), self._shores, SHORE)
        return _PIECE

    def covers(self, patch: Patch, point: Point) -> bool:
        """Whether the point is in the patch or its margin, by more than rounding."""
        x, y = point
        self._keep_to(x, y, x, y, self._wipe)
        self._begin(self._outline)
        for ring in range(len(patch.polygon.ends)):
            self._add_ring(self._outline, patch.polygon, ring, self._offset - 2.0 * self._mesh.unit)
        return self._outline.meets(x, y, x, y)

    def _repaint_terrain(self, bounds: Bounds) -> None:
        left, top, right, bottom = bounds
        self._keep_to(left, top, right, bottom, self._wipe)
        self._wipe_box(TERRAIN)
        self._keep_to(left, top, right, bottom, 2.0 * self._wipe)
        for other in self._scene.terrain.near((self._left, self._top, self._right, self._bottom)):
            if other.key in self.painted:
                self._paint_patch(other)
        self._renew_shores(bounds)

    def _is_banned(self, kind: int) -> bool:
        name, cost = self._scene.kinds[kind - PLAIN - 1]
        return self._offset > 0.0 and self.bans.get(name, cost == FORBIDDEN)

    def _banned_kinds(self) -> set[int]:
        return {
            kind for kind in range(PLAIN + 1, PLAIN + 1 + len(self._scene.kinds)) if self._is_banned(kind)
        }

    def _renew_shores(self, bounds: Bounds) -> None:
        """They follow the forbidden terrain that shows, so a bridge that is laid over it has them on both sides."""
        if self.painter.changed & BANNED:
            self._renew_margins(bounds, self._shores, SHORE)
            self.painter.changed = 0

    def _renew_margins(self, bounds: Bounds, walls: WallLines, margin: int) -> None:
        mesh = self._mesh
        reach = 1.5 * self._offset + self._wipe
        left, top, right, bottom = bounds
        self._keep_to(left, top, right, bottom, reach)
        self._wipe_box(margin)
        self._keep_to(left, top, right, bottom, 2.0 * reach)
        walls.read_within(
            mesh.lattice_x(self._left),
            mesh.lattice_y(self._top),
            mesh.lattice_x(self._right),
            mesh.lattice_y(self._bottom),
        )
        self._keep_to(left, top, right, bottom, reach + self._wipe)
        self._paint_strips(walls, margin)

    def _paint_strips(self, walls: WallLines, margin: int) -> None:
        for line in range(walls.ends.size):
            self._begin(self._outline)
            first = walls.ends.items[line - 1] if line else 0
            self._outline.add_strip(walls.xy, first, walls.ends.items[line], self._offset)
            self.painter.paint(self._outline, margin, margin)

    def _paint_patch(self, patch: Patch) -> None:
        if patch.kind == COVERED:
            self._paint(patch.polygon, 0.0 if patch.key in self.ungrown else self._offset, COVER, COVER)
        else:
            self._paint(patch.polygon, 0.0, TERRAIN, self._terrain_paint(patch))

    def _terrain_paint(self, terrain: Patch) -> int:
        return terrain.kind << TERRAIN_SHIFT | (BANNED if self._is_banned(terrain.kind) else 0)

    def _paint(self, polygon: Polygon, offset: float, mask: int, value: int) -> None:
        """Part by part, because each separate piece of an outline costs a look at all its edges."""
        ring = 0
        while ring < len(polygon.ends):
            ring = self._paint_part(polygon, ring, offset, mask, value)

    def _paint_part(self, polygon: Polygon, ring: int, offset: float, mask: int, value: int) -> int:
        """Paints a ring with its holes, and gives the ring after those."""
        self._begin(self._outline)
        while True:
            self._add_ring(self._outline, polygon, ring, offset)
            ring += 1
            if ring == len(polygon.ends) or not polygon.is_hole(ring):
                self.painter.paint(self._outline, mask, value)
                return ring

    def _add_ring(self, outline: Outline, polygon: Polygon, ring: int, offset: float) -> None:
        outline.add_ring(polygon.xy, polygon.ends[ring - 1] if ring else 0, polygon.ends[ring], offset)

    def _wipe_box(self, mask: int) -> None:
        self._begin(self._outline)
        self._outline.add_box()
        self.painter.paint(self._outline, mask, 0)

    def _begin(self, outline: Outline) -> None:
        outline.begin(self._left, self._top, self._right, self._bottom)

    def _keep_to(self, left: float, top: float, right: float, bottom: float, pad: float) -> None:
        """Sets the box, which stays within `limits`."""
        least_x, least_y, most_x, most_y = self.limits
        self._left = min(max(left - pad, least_x), most_x)
        self._top = min(max(top - pad, least_y), most_y)
        self._right = min(max(right + pad, least_x), most_x)
        self._bottom = min(max(bottom + pad, least_y), most_y)


def _divided(bounds: Bounds, side: float) -> list[Bounds]:
    """Into equal boxes, whose sides are no longer than that."""
    left, top, right, bottom = bounds
    xs = np.linspace(left, right, 2 + int((right - left) / side)).tolist()
    ys = np.linspace(top, bottom, 2 + int((bottom - top) / side)).tolist()
    return [(x, y, far_x, far_y) for y, far_y in pairwise(ys) for x, far_x in pairwise(xs)]
