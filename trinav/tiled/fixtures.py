"""Fixtures: the one-way platforms, ladders and hazards of a side view, as areas."""

from __future__ import annotations

from collections import defaultdict

import shapely
from shapely.geometry.base import BaseGeometry

from ..report import Role
from . import limits
from .cells import Cells
from .choices import Use
from .layout import Layout
from .log import Log, Unit, refuse_if_missing
from .model import Layer
from .rules import LayerRules
from .shaping import Placed, Shaper
from .side_marks import Kind
from .terrain import terrain_name
from .walls import WallLayer, one_by_one

_ROLES: dict[Kind, Role] = {
    Kind.PLATFORM: "platform",
    Kind.ONE_WAY: "platform",
    Kind.LADDER: "ladder",
    Kind.HAZARD: "hazard",
}


class Fixtures:
    """Gathers those of one map, in its own pixels."""

    def __init__(self, layout: Layout, shaper: Shaper, vertices: limits.Quota, log: Log) -> None:
        self._layout, self._shaper, self._vertices, self._log = layout, shaper, vertices, log
        self.platforms: list[BaseGeometry] = []
        self.ladders: list[BaseGeometry] = []
        #: By the name of their terrain.
        self.hazards: defaultdict[str, list[BaseGeometry]] = defaultdict(list)
        #: Whether some platforms are one-way only on the condition that something else is solid.
        self.needs_ground = False

    def add_cells(self, rules: LayerRules, cells: Cells, use: Use, kinds: list[int]) -> None:
        layer = rules.layer
        if not self._count(layer, use, "cell", int(cells.counts[kinds].sum())):
            return
        by_name: defaultdict[str, WallLayer] = defaultdict(lambda: WallLayer(cells, {}))
        for kind in kinds:
            flipped = layer.tiles[kind]
            refuse_if_missing(flipped.tile)
            # The shape on a ladder's tile is often only the step at its top.
            shapes = () if use.kind is Kind.LADDER else rules.solid_shapes(flipped.tile)
            name = terrain_name(layer, flipped.tile) if use.kind is Kind.HAZARD else ""
            by_name[name].footprints[kind] = self._shaper.footprint(flipped, shapes)
        for name, group in by_name.items():
            self._keep(use, name, _in_rows(one_by_one(group, self._layout, layer.offset, self._vertices)))

    def add_object(self, rules: LayerRules, placed: Placed, use: Use) -> None:
        if placed.has_extent and self._count(rules.layer, use, "object", 1):
            if use.kind is Kind.LADDER:
                placed.areas = self._shaper.area(placed)
            else:
                self._shaper.fill_areas(rules, [placed])
            self._keep(use, terrain_name(rules.layer, placed.obj), placed.areas)

    def _count(self, layer: Layer, use: Use, unit: Unit, count: int) -> bool:
        """Puts them in the report. Returns whether they are part of the level."""
        if use.kind is Kind.LEFT_OUT:
            self._log.notes.append(
                f"{layer}: what moves is left out, {use.reason}; to use it as it is drawn, "
                "name it with block=[...] or platforms=[...]"
            )
            return False
        reason = use.reason + (", as something else is solid" if use.kind is Kind.PLATFORM else "")
        self._log.fixture(_ROLES[use.kind], layer, unit, reason, count)
        self.needs_ground |= use.kind is Kind.PLATFORM
        return True

    def _keep(self, use: Use, name: str, areas: list[BaseGeometry]) -> None:
        if use.kind is Kind.HAZARD:
            self.hazards[name] += areas
        else:
            (self.ladders if use.kind is Kind.LADDER else self.platforms).extend(areas)


def _in_rows(areas: list[BaseGeometry]) -> list[BaseGeometry]:
    """Joins tiles side by side. Rows stay apart, since a platform is stood on even with another on top of it."""
    rows: defaultdict[float, list[BaseGeometry]] = defaultdict(list)
    for area, top in zip(areas, shapely.bounds(areas)[:, 1].tolist(), strict=True):
        rows[top].append(area)
    joined = shapely.get_parts([shapely.union_all(row) for row in rows.values()])
    return list(shapely.simplify(joined, 0))
