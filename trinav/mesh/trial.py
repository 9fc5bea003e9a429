"""Trial: who can reach a goal on the floor with one more obstacle."""

from __future__ import annotations

import numpy as np

from .._core.arguments import Point
from .._core.buffers import as_ints
from ..features import Link
from ..geometry.boxes import holds
from ..geometry.parts import Bounds
from ..geometry.polygon import Polygon
from ..scene.link_graph import reachable_from
from .build.edited_mesh import EditedMesh
from .context import SearchContext
from .data.triangulation import following, label_regions
from .floors import Floors
from .query.nearest_point import NearestPoint
from .query.point_location import Location


class Trial:
    """It paints the obstacle on a fork. If that is an excerpt, the rest of the floor is joined to it at its rim.

    The fork's islands keep their numbers, and the pieces of the rest have the complements of theirs.
    """

    def __init__(self, usual: SearchContext, floors: Floors, box: Bounds | None) -> None:
        """It serves for as long as `edited` holds the obstacle's box."""
        whole, query_filter = usual.filtered, floors.scene.usual_filter
        self.edited: EditedMesh = whole.source.fork_within(None, box)
        self._forks = [self.edited, floors.bare_within(box)] if self.edited.margin.radius else [self.edited]
        filtered = [fork.filtered(query_filter) for fork in self._forks]
        self._nearest_point = NearestPoint(filtered[0], filtered[-1], self.edited.margin)
        self._location = Location(filtered[0], self._nearest_point.nearby)
        self._usual = None if box is None else usual
        # The half-edges of the rim that can be crossed; the middle of each; and its island with no obstacle.
        self._gates = [edge for edge in self.edited.rim.tolist() if not whole.is_wall[edge]]
        ends = [
            [whole.mesh.point(whole.mesh.origin[at]) for at in (edge, following(edge))]
            for edge in self._gates
        ]
        self._middles = [((ax + bx) / 2, (ay + by) / 2) for (ax, ay), (bx, by) in ends]
        self._before = self._islands_at_gates()
        self._pieces = np.asarray(whole.islands())
        self._is_cut_out = False

    def joins(
        self, obstacle: Polygon, starts: list[Point], goal: Point, links: tuple[Link, ...]
    ) -> list[bool]:
        """For each start, whether the goal can be reached from it."""
        for fork in self._forks:
            fork.try_obstacles([obstacle], True)
        self.edited.catch_up()
        onward = self._across_rim()
        wanted, islands = self._islands(goal), [self._islands(start) for start in starts]
        if not any(map(wanted.isdisjoint, islands)):
            return [True] * len(starts)
        for link in links:
            ends = self._islands(link.a, False), self._islands(link.b, False)
            for here, there in (ends, ends[::-1]) if link.two_way else (ends,):
                for island in here:
                    onward.setdefault(island, set()).update(there)
        return [bool(reachable_from(each, onward) & wanted) for each in islands]

    def _across_rim(self) -> dict[int, set[int]]:
        """For each island and piece, those that it meets at the rim."""
        onward: dict[int, set[int]] = {}
        if self._usual is None:
            return onward
        whole, after = self._usual.filtered, self._islands_at_gates()
        # The rest is divided anew only once an obstacle parts two gates. Until then, whole islands do as well.
        if not self._is_cut_out and len(set(zip(self._before, after, strict=True))) > len(set(self._before)):
            is_wall, rim = np.array(whole.is_wall), self.edited.rim
            is_wall[rim] = is_wall[np.asarray(whole.mesh.twin)[rim]] = 1
            self._pieces = np.asarray(label_regions(whole.mesh.twin, as_ints(is_wall, np.uint8)))
            self._is_cut_out = True
        for gate, island in zip(self._gates, after, strict=True):
            piece = ~int(self._pieces[whole.mesh.twin[gate] // 3])
            onward.setdefault(island, set()).add(piece)
            onward.setdefault(piece, set()).add(island)
        return onward

    def _islands_at_gates(self) -> list[int]:
        location, filtered, islands = self._location, self._nearest_point.filtered, []
        for middle in self._middles:
            location.put(middle)
            islands.append(filtered.island(location.triangle))
        return islands

    def _islands(self, point: Point, has_all_sides: bool = True) -> set[int]:
        """Those that a body stands on for the point. Where obstacles touch, the end of a link keeps to one side."""
        location, usual = self._location, self._usual
        if usual is not None and self.edited.box is not None and not holds(self.edited.box, (*point, *point)):
            if not usual.nearest_point.snap(usual.location, point):
                return set()
            if not location.put(usual.location.point):
                count = usual.filtered.find_touching(
                    usual.location.triangle, usual.location.x, usual.location.y
                )
                sides = usual.filtered.touching[:count] if has_all_sides else [usual.location.triangle]
                return {~int(self._pieces[triangle]) for triangle in sides}
        elif not self._nearest_point.snap(location, point):
            return set()
        return (
            location.islands() if has_all_sides else {self._nearest_point.filtered.island(location.triangle)}
        )
