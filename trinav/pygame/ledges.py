"""Draws the ledges of a side view, and the flights between them."""

from __future__ import annotations

import weakref
from itertools import pairwise
from typing import Any

import pygame

from .._core.arguments import Point, PointLike
from ..ledges.field import new_label
from ..ledges.graph import Graph
from ..ledges.kinds import Gait, Matter
from ..ledges.ledges import Ledges, graph_of
from ..ledges.parts import Ledge, Transit
from ..ledges.trail import Trail
from .view import Color, View

#: For each `Ledges`: its graph and that graph's version, and the arcs from each ledge that has been drawn since.
_ARCS: weakref.WeakKeyDictionary[Ledges, tuple[Graph, int, dict[Ledge, Any]]] = weakref.WeakKeyDictionary()


def draw_ledges(
    surface: pygame.Surface,
    ledges: Ledges,
    offset: PointLike = (0, 0),
    zoom: float = 1,
    *,
    color: Color = (0, 158, 115),
    arcs: Color | None = None,
) -> None:
    """Draws where a body can stand, at its feet, and the rungs of ladders.

    With a colour for `arcs`, it also draws one flight from each ledge in view to each that it can get to.
    """
    view = View(surface, offset, zoom)
    if not isinstance(ledges, Ledges):
        raise TypeError(f"ledges must be what world.ledges() gives, not {ledges!r}")
    graph, feet = graph_of(ledges), ledges.size[1] / 2
    with graph.scene.lock:
        graph.catch_up()
        blocks = graph.space.near(view.left, view.top - feet, view.right, view.bottom - feet)
        shown = [ledge for block in blocks for ledge in block.ledges]
        for line in () if arcs is None else _arcs_from(ledges, shown):
            for (x, y), (end_x, end_y) in pairwise(line):
                view.line(arcs, (x, y + feet), (end_x, end_y + feet), 1)
        for ledge in shown:
            left, right = [(x, ledge.y_at(x) + feet) for x in (ledge.left, ledge.right)]
            view.line(color, left, right, 1 if ledge.matter == Matter.RUNG else 3)


def _arcs_from(ledges: Ledges, shown: list[Ledge]) -> list[list[Point]]:
    graph = graph_of(ledges)
    for ledge in shown:
        graph.renew(ledge)
    known = _ARCS.get(ledges)
    if known is None or known[:2] != (graph, graph.version):
        known = _ARCS[ledges] = graph, graph.version, {}
    for ledge in shown:
        if ledge not in known[2]:
            # Slopes and ladders are many short ledges, whose arcs would hide all else.
            flights = [each for each in ledge.departures if each.gait >= Gait.JUMP and _is_plain(ledge)]
            quickest = {each.target: each for each in sorted(flights, key=lambda each: -each.seconds)}
            known[2][ledge] = [
                _arc(graph, each) for each in quickest.values() if _is_plain(graph.ledges[each.target])
            ]
    return [line for ledge in shown for line in known[2][ledge]]


def _is_plain(ledge: Ledge) -> bool:
    return ledge.slope == 0.0 and ledge.matter != Matter.RUNG


def _arc(graph: Graph, transit: Transit) -> list[Point]:
    source, target = graph.ledges[transit.source], graph.ledges[transit.target]
    end = 0.5 * (transit.end_left + transit.end_right)
    start = 0.5 * (
        max(transit.start_left, end - transit.reach) + min(transit.start_right, end + transit.reach)
    )
    label = new_label(source, start, start, 0.0, transit, new_label(target, end, end, 0.0, None, None))
    points = Trail(graph, label, (start, source.y), target.y).lines()[0]
    return [*points[:-1:3], points[-1]]
